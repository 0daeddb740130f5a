import { samplesIn } from '../band.ts';
import type { Performance } from '../flow.ts';
import { namesOf } from '../measures/measure.ts';
import { POINT_MEASURES, type PointMeasure, type PointMeasureName } from '../measures/point.ts';
import type { Bound } from '../problem/margin.ts';
import { pointBounds } from '../problem/point-bounds.ts';
import type { Problem } from '../problem/schema.ts';
import { termsOf } from '../problem/terms.ts';
import { bandValues, type Gauge, isSameGauge, resolutionOf, type Setting, sitesOf } from './effect.ts';

/** What a change is predicted to do to one gauge. */
export interface Shift extends Gauge {
  /** The predicted value without the change. */
  before: number;
  change: number;
  /** The standard deviation of that, where the gauge is modelled on the results; else 0. */
  doubt: number;
  /** The change by the prior alone; null where that is off or overruled. */
  byPrior: number | null;
}

/** One lever, moved one step from the best design. All of it is predicted, and none is a result. */
export interface Trial {
  lever: string;
  /** The step that was asked for. */
  amount: number;
  /** The limit on the shape that bars the step, which then has no shifts. */
  blockedBy: string | null;
  /** The chance that the changed design solves. */
  solves: number;
  shifts: Shift[];
}

export interface Trials {
  /** The index of the best design, or else of the one that comes nearest to the limits. */
  from: number;
  trials: Trial[];
}

/** A limit on the flow, at the place where a design comes nearest to breaking it. */
export interface Standing {
  gauge: Gauge;
  bound: Bound;
  value: number;
  /** How far inside the limit it lies, in the least changes that count. Negative where it is broken. */
  room: number;
}

/** So near a limit, in the same measure, a design is held by it. */
export const BINDING_ROOM = 2;

function nameOf(measure: PointMeasure): PointMeasureName {
  return namesOf(POINT_MEASURES).find((name) => POINT_MEASURES[name] === measure) as PointMeasureName;
}

export function standingsOf({ problem, baseline }: Setting, points: readonly Performance[]): Standing[] {
  return pointBounds(problem, baseline).map(({ point, measure, bound }) => {
    const values = samplesIn(points[point]).map((sample) => measure.read(sample));
    const value = Math[bound.side](...values);
    const at = new Set(values).size > 1 ? bandValues(problem)[point][values.indexOf(value)] : undefined;
    const gauge = { measure: nameOf(measure), point, ...(at !== undefined && { at }) };
    const inside = bound.side === 'min' ? value - bound.bound : bound.bound - value;
    return { gauge, bound, value, room: inside / resolutionOf(gauge, value) };
  });
}

export function shiftOf({ shifts }: Trial, gauge: Gauge): Shift | undefined {
  return shifts.find((shift) => isSameGauge(shift, gauge));
}

/** The limits on the flow that the changed design is predicted to break. */
export function limitsBroken(trial: Trial, standings: Standing[]): Standing[] {
  return standings.filter(({ gauge, bound, value }) => {
    const after = value + (shiftOf(trial, gauge)?.change ?? 0);
    return bound.side === 'min' ? after < bound.bound : after > bound.bound;
  });
}

/** What the objective is made of at each site, and which way is better. */
export function aimsOf(problem: Problem): { gauge: Gauge; better: 1 | -1 }[] {
  return termsOf(problem).flatMap(({ point, measure, aim }) => {
    const better = typeof aim === 'number' ? aim : measure.better;
    const sites = sitesOf(problem).filter((site) => site.point === point);
    return better ? sites.map((site) => ({ gauge: { measure: nameOf(measure), ...site }, better })) : [];
  });
}
