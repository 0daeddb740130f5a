import { minBy } from 'es-toolkit';
import { overBand } from '../../../../src-shared/band.ts';
import { isSolved, type Performance } from '../../../../src-shared/flow.ts';
import { statedValue } from '../../../../src-shared/measures/measure.ts';
import { OUTPUTS } from '../../../../src-shared/measures/point.ts';
import { type Answer, failedWith } from '../run.ts';
import {
  crossingsOf,
  firstPeak,
  readAt,
  SLOPE,
  type Stall,
  type Station,
  sideOf,
  slopeBetween,
  stallOf,
  towards,
} from './lift-curve.ts';
import type { Sweep } from './march.ts';
import { isGap } from './plan.ts';

/** In degrees. The edges of a wider gap say too little of what lies in it. */
const WIDEST_GAP = 2;
/** More lift than finer steps could add to a peak, and than another path could add to a polar that ends as it levels off. */
const BEYOND = { peak: 0.02, end: 0.15 };

/** For a sweep in which no angle solved. */
function firstFailure({ tried }: Sweep): Answer {
  return [...tried.values()][0];
}

function shortfall({ curve, tried }: Sweep, station: Station): Answer {
  const { given, value } = station;
  const side = sideOf(curve, station);
  const last = towards(curve, side)[curve.length - 1];
  const end = given === 'cl' ? firstPeak(curve, side) : last;
  const reached = `${statedValue(OUTPUTS.cl, end.cl, 3)} and ${statedValue(OUTPUTS.alpha, end.alpha)}`;
  const short = `at ${reached}, short of ${statedValue(OUTPUTS[given], value)}`;
  if (end !== last) return { ...failedWith(`The section stalls ${short}`), stalls: true };
  const beyond = [...tried].filter(([alpha]) => side * (alpha - end.alpha) > 0);
  const next = minBy(beyond, ([alpha]) => side * alpha)?.[1].point;
  return failedWith(`The polar ends ${short}${next && !isSolved(next) ? `. ${next.cause}` : ''}`);
}

/** The failure of a lift that lies plainly beyond the stall, or null. */
export function outOfReach(sweep: Sweep, cl: number): Answer | null {
  const { curve } = sweep;
  if (curve.length < 2) return null;
  const [before, end] = curve.slice(-2);
  const hasPeaked = firstPeak(curve, 1) !== end;
  if (!hasPeaked && slopeBetween(before, end) >= SLOPE.attached) return null;
  const isPlain = cl - stallOf(curve).clMax > (hasPeaked ? BEYOND.peak : BEYOND.end);
  return isPlain ? { ...shortfall(sweep, { given: 'cl', value: cl }), stalls: true } : null;
}

/** A band's result, with the pressures of the solved angle that is nearest to its middle. */
export function bandFrom(sweep: Sweep, stations: Station[]): Answer {
  const { curve, tried } = sweep;
  if (curve.length === 0) return firstFailure(sweep);
  const missed = [stations[0], ...stations.toReversed()].find(
    (station) => crossingsOf(curve, station).length === 0,
  );
  if (missed) return shortfall(sweep, missed);
  const gap = stations
    .flatMap((station) => crossingsOf(curve, station))
    .find(({ below, above }) => above.alpha - below.alpha > WIDEST_GAP);
  if (gap) {
    const [from, to] = [gap.below, gap.above].map(({ alpha }) => statedValue(OUTPUTS.alpha, alpha));
    return failedWith(`XFOIL did not converge between ${from} and ${to}`);
  }
  const samples = stations.flatMap(
    (station) => readAt(curve, station, (crossing) => isGap(sweep, crossing)) ?? [],
  );
  const middle = samples[Math.floor(samples.length / 2)];
  const nearest = minBy(curve, ({ alpha }) => Math.abs(alpha - middle.alpha)) ?? curve[0];
  return {
    point: { ...overBand(samples), status: 'converged' },
    pressure: tried.get(nearest.alpha)?.pressure ?? null,
  };
}

export function stallingAt<Result extends Performance>(result: Result, stall: Partial<Stall>): Result {
  const samples = result.samples?.map((sample) => ({ ...sample, ...stall }));
  return { ...result, ...stall, ...(samples && { samples }) };
}

export function withStall(answer: Answer, sweep: Sweep): Answer {
  if (!isSolved(answer.point)) return answer;
  if (sweep.curve.length === 0) return failedWith('XFOIL converged at no angle on the way to the stall');
  return { ...answer, point: stallingAt(answer.point, stallOf(sweep.curve)) };
}
