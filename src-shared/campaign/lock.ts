import { minBy, omit } from 'es-toolkit';
import { tidy } from '../formats/numbers.ts';
import { namesOf } from '../measures/measure.ts';
import { SHAPE_MEASURES, type ShapeMeasureName } from '../measures/shape.ts';
import type { Design, Margin } from '../problem/design.ts';
import { constraintsOf } from '../problem/limits.ts';
import { perProblem } from '../problem/per-problem.ts';
import { allows, type Region } from '../problem/region.ts';
import type { Problem } from '../problem/schema.ts';
import { designSpace } from '../problem/space.ts';
import { withLimit } from '../problem/with-limit.ts';
import type { CampaignState } from './state.ts';

type Locked = Pick<CampaignState, 'problem' | 'lock' | 'lockIsLimit'>;

/** The lock, unless it is one of those that bind the search alone. */
export function limitingLock({ lock, lockIsLimit }: Locked): Region | null {
  return lockIsLimit ? lock : null;
}

function featuresIn(lock: Region): ShapeMeasureName[] {
  return namesOf(SHAPE_MEASURES).filter((name) => Object.hasOwn(lock, name));
}

/** What a locked feature and the brief's own limit on it leave. `min` is above `max` where they clash. */
function overlap(problem: Problem, lock: Region, name: ShapeMeasureName): { min: number; max: number } {
  const { factor = 1, range } = SHAPE_MEASURES[name];
  const { min = range.min, max = range.max } = constraintsOf(problem)[name] ?? {};
  return {
    min: Math.max(min, tidy(lock[name].min / factor)),
    max: Math.min(max, tidy(lock[name].max / factor)),
  };
}

/** The axes on which a lock leaves nothing that the brief allows. */
export function clashingAxes(problem: Problem, lock: Region): string[] {
  return [
    ...featuresIn(lock).filter((name) => {
      const { min, max } = overlap(problem, lock, name);
      return min > max;
    }),
    ...designSpace(problem).variables.flatMap(({ name, min, max }) =>
      lock[name] && (lock[name].min > max || lock[name].max < min) ? name : [],
    ),
  ];
}

const withLock = perProblem(() => new WeakMap<Region, Problem>());

/** The brief, with each locked feature as one more limit. The optimizer works to this, and the best meets it. */
export function problemInForce(state: Locked): Problem {
  const { problem } = state;
  const lock = limitingLock(state);
  if (!lock) return problem;
  const limited =
    withLock(problem).get(lock) ??
    featuresIn(lock).reduce(
      (sofar, measure) => withLimit(sofar, { measure, ...overlap(problem, lock, measure) }),
      problem,
    );
  withLock(problem).set(lock, limited);
  return limited;
}

/** The part of a lock that `problemInForce` cannot state: its bounds on variables. */
export function lockedVariables(state: Locked): Region {
  const lock = limitingLock(state) ?? {};
  return omit(lock, featuresIn(lock));
}

/** How a design misses the locked variables. */
export function lockMisses(state: Locked, design: Design): Margin[] {
  const lock = limitingLock(state);
  if (!lock) return [];
  return designSpace(state.problem).variables.flatMap(({ name, label, unit, min, max }): Margin[] => {
    const [bounds, value] = [lock[name], design[name]];
    if (!bounds || allows(bounds, value)) return [];
    const bound =
      minBy(bounds.only ?? [bounds.min, bounds.max], (end) => Math.abs(end - value)) ?? bounds.min;
    const slack = -Math.abs(value - bound) / (max - min);
    return [{ label: `${label}, as locked`, unit, value, side: value > bound ? 'max' : 'min', bound, slack }];
  });
}
