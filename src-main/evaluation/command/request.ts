import { difference, isUndefined, omit, omitBy, partition } from 'es-toolkit';
import { atAngles, overBand, samplesIn, samplesOf } from '../../../src-shared/band.ts';
import { falsehoodIn } from '../../../src-shared/campaign/gate.ts';
import {
  type Coefficients,
  type Condition,
  coefficientsSchema,
  type FlowCase,
  isSolved,
  type PointResult,
} from '../../../src-shared/flow.ts';
import { statedValue } from '../../../src-shared/measures/measure.ts';
import { COEFFICIENTS, OUTPUTS } from '../../../src-shared/measures/point.ts';
import { leaderIn, NO_LEADER } from '../xfoil/cases.ts';
import { stallingAt } from '../xfoil/sweep/answer.ts';
import { acrossGap } from '../xfoil/sweep/lift-curve.ts';

/** One run of the command. It is given single points only, and answers each. */
type Call = (cases: FlowCase[]) => Promise<PointResult[]>;

/** A point as the command reads it. One that needs only the coefficients has no more fields than it ever had. */
export function requestOf({ flow, section, wanted = [] }: FlowCase): object {
  const outputs = difference(wanted, COEFFICIENTS);
  return {
    ...omit(flow, ['flap']),
    coordinates: section,
    ...(outputs.length > 0 && { wanted: outputs }),
    ...(outputs.includes('hingeMoment') && { flap: flow.flap }),
  };
}

/** The stall belongs to the flow, so a band asks for it once. */
function singlePoints({ section, wanted = [] }: FlowCase, conditions: Condition[]): FlowCase[] {
  const ofPoint = wanted.filter((output) => !OUTPUTS[output].atStall);
  return conditions.map((flow, place) => ({ section, flow, wanted: place === 0 ? wanted : ofPoint }));
}

/** A lone failure inside a band is bridged as a gap in a polar is, so that it flatters nothing. */
function joined(cases: FlowCase[], replies: PointResult[]): PointResult {
  if (replies.length === 1) return replies[0];
  const results = replies.map((reply, place): PointResult => {
    const cause = isSolved(reply) && falsehoodIn(reply, cases[place].flow);
    return cause ? { status: 'failed', cause } : reply;
  });
  const samples: Coefficients[] = [];
  for (const [place, result] of results.entries()) {
    const { given, value } = cases[place].flow;
    if (isSolved(result)) {
      samples.push(coefficientsSchema.parse(result));
      continue;
    }
    const [before, after] = [results[place - 1], results[place + 1]];
    if (!before || !after || !isSolved(before) || !isSolved(after))
      return { ...result, cause: `${result.cause} (at ${statedValue(OUTPUTS[given], value)})` };
    samples.push({ ...acrossGap(before, after), [given]: value });
  }
  const { clMax, stallAlpha } = samples[0];
  return {
    ...stallingAt(overBand(samples), omitBy({ clMax, stallAlpha }, isUndefined)),
    status: 'confirmed',
  };
}

/** Bands go as their samples. Points that take another's angle go in a second call, once that is known. */
export async function askInTurn(call: Call, cases: FlowCase[]): Promise<PointResult[]> {
  const results = new Map<FlowCase, PointResult>();
  const conditionsOf = (flowCase: FlowCase): Condition[] => {
    const condition = { flap: null, ...flowCase.flow };
    if (!condition.alphaOf) return samplesOf(condition);
    const leader = results.get(cases[leaderIn(cases, flowCase)]);
    const samples = leader && isSolved(leader) ? samplesIn(leader) : [];
    return atAngles(
      condition,
      samples.map(({ alpha }) => alpha),
    );
  };
  for (const turn of partition(cases, ({ flow }) => !flow.alphaOf)) {
    const asked = turn.map((flowCase) => singlePoints(flowCase, conditionsOf(flowCase)));
    const replies = asked.flat().length > 0 ? await call(asked.flat()) : [];
    for (const [place, points] of asked.entries())
      if (points.length > 0) results.set(turn[place], joined(points, replies.splice(0, points.length)));
  }
  return cases.map((flowCase) => results.get(flowCase) ?? { status: 'failed', cause: NO_LEADER });
}
