import { pairs } from 'd3-array';
import {
  BEND_STATIONS,
  COUNTED,
  COUNTS,
  type CountName,
  noseRipples,
  ripplesBehindNose,
  THRESHOLDS,
} from '../airfoil/bending.ts';
import { SIDES, type Side } from '../airfoil/section.ts';
import { keptChanges, signChanges } from '../numerics/sign-pattern.ts';
import { type Bound, boundsOf } from './margin.ts';
import { heightOf, type Inequality, type Profile, type StationLimit } from './profile.ts';

/** Of a threshold. The rest is for the rounding of a saved file, and another program's spline through it. */
const GUARDED = 0.9;
/** Of a threshold: how far the search's inequalities let a whole surface go the wrong way. */
const LEEWAY = 0.7;
/** In 1 / chord. */
const SCALE = 0.1;
/** So many inequalities either side of a change of sign are slackened by so much, so that it can move. */
const AT_A_CHANGE = { reach: 2, slack: 20 };

/** Every other station is enough where a polynomial can only wave slowly. Near the nose it can dip and rise between two. */
const WATCHED = [...BEND_STATIONS.keys()].filter(
  (i) => BEND_STATIONS[i] < 0.18 || BEND_STATIONS[i] > 0.92 || (i - COUNTED.first) % 2 === 0,
);
const WATCHED_BODY = WATCHED.filter((i) => i >= COUNTED.first);

function falling(trace: Side, stations: number[]): Inequality[] {
  const offset = (LEEWAY * THRESHOLDS.ripples) / WATCHED.length / SCALE;
  return pairs(stations).map(([station, less]) => ({ trace, station, less, weight: 1 / SCALE, offset }));
}

function convex(trace: Side): Inequality[] {
  const offset = (LEEWAY * THRESHOLDS.reversals) / SCALE;
  return WATCHED_BODY.map((station) => ({ trace, station, weight: 1 / SCALE, offset }));
}

/** A count has no gradient. So its changes are placed as suits the shape at hand, and each run keeps its sign. */
function inRuns(unchanged: Inequality[], changes: number[] | null): Inequality[] {
  const { reach, slack } = AT_A_CHANGE;
  let run = 0;
  return unchanged.map(({ trace, station, less, weight, offset }, place) => {
    if (place === changes?.[run]) run++;
    const isLoose = !changes || place < changes[run - 1] + reach || place >= changes[run] - reach;
    return { trace, station, less, weight: run % 2 ? -weight : weight, offset: isLoose ? slack : offset };
  });
}

function atMost(max: number, label: string): Bound {
  return boundsOf({ max }, { label, unit: '', leastScale: 1 })[0];
}

export function countLabel(name: CountName, side: Side): string {
  return `Curvature ${name}, ${side} surface`;
}

export function countLimit(name: CountName, side: Side, most: number): StationLimit {
  const unchanged = name === 'ripples' ? falling(side, WATCHED_BODY) : convex(side);
  const heightsOn = (near: Profile): number[] =>
    unchanged.map((inequality) => heightOf(inequality, near) - inequality.offset);
  return {
    bound: atMost(most, countLabel(name, side)),
    read: (profile) => COUNTS[name](profile[side], GUARDED * THRESHOLDS[name]),
    inequalities(near, pattern = most) {
      if (typeof pattern !== 'number') return inRuns(unchanged, pattern);
      const isFree = most > 0 && pattern === Number.POSITIVE_INFINITY;
      return inRuns(unchanged, isFree ? null : signChanges(heightsOn(near), Math.min(most, pattern)));
    },
    counts: (near) =>
      name === 'ripples' ? ripplesBehindNose(near[side], LEEWAY * THRESHOLDS.ripples) : most,
    patterns: (near) => keptChanges(heightsOn(near), most),
  };
}

export function fairNose(): StationLimit {
  const inequalities = SIDES.flatMap((side) => falling(side, WATCHED.slice(0, COUNTED.first + 1)));
  return {
    bound: atMost(0, 'Curvature ripples at the nose'),
    read: ({ upper, lower }) => noseRipples(upper) + noseRipples(lower),
    inequalities: () => inequalities,
  };
}

/** The sharpest bend of a surface, either way, at these places in `BEND_STATIONS`. */
function sharpest(curvature: Float64Array, stations: number[]): number {
  let most = 0;
  for (const station of stations) most = Math.max(most, Math.abs(curvature[station]));
  return most;
}

const TAIL = WATCHED.filter((i) => BEND_STATIONS[i] > 0.9);
/** A bend behind these is too short to turn the flow. */
const COUNTED_TAIL = TAIL.filter((i) => i <= COUNTED.last);
const RUN_OUT = WATCHED.filter((i) => BEND_STATIONS[i] > 0.85);
/** Of the greatest curvature, for each chord. A hollow may deepen towards the edge, as on SD7003's lower surface. */
const STEEPEST = { rise: 2, fall: 7 };

/** A baseline's bend here is meant, while that at its very edge is often noise. */
const MEANT = RUN_OUT.filter((i) => BEND_STATIONS[i] < 0.96);
const BEYOND_BASELINE = 1.5;

function widthOf([from, to]: [number, number]): number {
  return BEND_STATIONS[to] - BEND_STATIONS[from];
}

/**
 * A surface may bend by `usual`, or a little more than the baseline's, whose curvature is `own`. The search also
 * keeps curvature from changing fast there, or every design would end in a flick.
 */
export function noHook(trace: Side, usual: number, own: Float64Array): StationLimit {
  const max = Number(Math.max(usual, BEYOND_BASELINE * sharpest(own, MEANT)).toFixed(1));
  const gentle = TAIL.flatMap((station) =>
    [1, -1].map((sign) => ({ trace, station, weight: sign / max, offset: 0.98 })),
  );
  const ownRates = pairs(MEANT).map((pair) => (own[pair[1]] - own[pair[0]]) / widthOf(pair));
  const rates = [Math.max(STEEPEST.rise * max, ...ownRates), Math.min(-STEEPEST.fall * max, ...ownRates)];
  const steady = pairs(RUN_OUT).flatMap((pair) =>
    rates.map((rate) => ({
      trace,
      station: pair[0],
      less: pair[1],
      weight: 1 / (rate * widthOf(pair)),
      offset: 1,
    })),
  );
  const inequalities = [...gentle, ...steady];
  const label = `Trailing-edge curvature, ${trace} surface`;
  return {
    bound: boundsOf({ max }, { label, unit: '1/c', leastScale: 1 })[0],
    read: (profile) => sharpest(profile[trace], COUNTED_TAIL),
    inequalities: () => inequalities,
  };
}
