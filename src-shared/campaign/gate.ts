import { isEqual } from 'es-toolkit';
import { samplesIn, samplesOf } from '../band.ts';
import type { Reply } from '../evaluation.ts';
import {
  type Coefficients,
  type Condition,
  type FlowCase,
  isTrusted,
  NO_LIFT,
  type Performance,
  type PointResult,
  reynoldsAt,
} from '../flow.ts';
import { formatNumber, formatReynolds } from '../format.ts';
import { namesOf, statedValue } from '../measures/measure.ts';
import { OUTPUTS } from '../measures/point.ts';

/** How far a result may lie from the operating point that it stands for. */
export const TOLERANCE = { alpha: 0.25, alphaOf: 0.5, cl: 0.02, mach: 0.02, relativeRe: 0.05, trip: 0.02 };

/** XFOIL puts transition a little behind a trailing edge that is open or drooped. */
const ROUNDING = 0.02;
/** A section may come close to the friction of a laminar flat plate, and a measurement may err a little. */
const SHARE_OF_PLATE_DRAG = 0.8;

/** Both sides of a plate, by Blasius's solution. */
function laminarPlateDrag(re: number): number {
  return (2 * 1.328) / Math.sqrt(re);
}

function falsehoodInSample(result: Coefficients, flow: Condition): string | null {
  const { given, value } = flow;
  if (result.cd > OUTPUTS.cd.range.max) {
    return `${statedValue(OUTPUTS.cd, result.cd)} looks like drag counts. As a coefficient it is ${formatNumber(result.cd / 1e4)}.`;
  }
  if (result.cd <= 0) return `${statedValue(OUTPUTS.cd, result.cd)} must be above 0.`;
  for (const name of namesOf(OUTPUTS)) {
    const [stated, { min, max }] = [result[name], OUTPUTS[name].range];
    if (stated !== undefined && (stated < min - ROUNDING || stated > max + ROUNDING))
      return `${statedValue(OUTPUTS[name], stated)} is outside the range from ${min} to ${max}.`;
  }
  if (!flow.alphaOf && Math.abs(result[given] - value) > TOLERANCE[given] + 1e-9)
    return `The result is for ${statedValue(OUTPUTS[given], result[given])}, but the point is at ${statedValue(OUTPUTS[given], value)}.`;
  const re = reynoldsAt(flow, result.cl);
  if (re === null) return `${NO_LIFT}, not ${statedValue(OUTPUTS.cl, result.cl)}.`;
  if (result.cd >= SHARE_OF_PLATE_DRAG * laminarPlateDrag(re)) return null;
  const least = formatNumber(laminarPlateDrag(re), 3);
  return `${statedValue(OUTPUTS.cd, result.cd)} is less than any section has at Re ${formatReynolds(re)}: even a laminar flat plate has ${least}.`;
}

/** Why these numbers cannot be a result in this flow; null when they can. Every result passes here. */
export function falsehoodIn(result: Performance, flow: FlowCase['flow']): string | null {
  const [samples, conditions] = [samplesIn(result), samplesOf({ flap: null, ...flow })];
  if (samples.length !== conditions.length)
    return conditions.length > 1
      ? `The point is a band, which needs results at ${conditions.length} places across it.`
      : 'The result is for a band, but the point is a single one.';
  return samples.map((sample, place) => falsehoodInSample(sample, conditions[place])).find(Boolean) ?? null;
}

/** The same for one of a section's results, which may have to share another's angle. */
export function falsehoodAt(
  points: readonly PointResult[],
  flows: readonly FlowCase['flow'][],
  place: number,
): string | null {
  const point = points[place];
  if (!isTrusted(point)) return null;
  const { alphaOf } = flows[place];
  const leader: PointResult | undefined = points[flows.findIndex((flow) => isEqual(flow, alphaOf))];
  if (leader && isTrusted(leader) && Math.abs(point.alpha - leader.alpha) > TOLERANCE.alphaOf)
    return `The result is for ${statedValue(OUTPUTS.alpha, point.alpha)}, but the point whose angle it takes is at ${statedValue(OUTPUTS.alpha, leader.alpha)}.`;
  return falsehoodIn(point, flows[place]);
}

/** For a solver, which cannot be asked to look again: a point that cannot be true has failed. */
export function failingFalsehoods(reply: Reply, flows: readonly FlowCase['flow'][]): Reply {
  const points = reply.points.map((point, place): PointResult => {
    const cause = falsehoodAt(reply.points, flows, place);
    return cause === null ? point : { status: 'failed', cause };
  });
  return { ...reply, points };
}
