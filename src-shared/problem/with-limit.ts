import { isUndefined, omitBy } from 'es-toolkit';
import { UserError } from '../errors.ts';
import { namesOf } from '../measures/measure.ts';
import { SHAPE_MEASURES } from '../measures/shape.ts';
import { LIMITED_AT_POINTS, type Problem, type Sides } from './schema.ts';

/** Where a limit stands in a problem. */
export interface LimitPlace {
  /** As in a problem file, such as `thickness` or `clMax`. */
  measure: string;
  /** For a measure of the flow: the point's place, the first unless given. */
  point?: number;
  /** For `thicknessAt`: the station. */
  x?: number;
}

export function isSamePlace(one: LimitPlace, other: LimitPlace): boolean {
  return one.measure === other.measure && one.point === other.point && one.x === other.x;
}

/** The problem with this limit in place of any that it had there. With neither side, the limit is lifted. */
export function withLimit(
  problem: Problem,
  { measure, point = 0, x, min, max }: LimitPlace & Sides,
): Problem {
  const sides: Sides = omitBy({ min, max }, isUndefined);
  const limit = Object.keys(sides).length > 0 ? sides : undefined;
  const limited = <Holder extends object>(holder: Holder, value: unknown): Holder =>
    omitBy({ ...holder, [measure]: value }, isUndefined) as Holder;
  const { constraints, points } = problem;

  if (measure === 'thicknessAt' && x !== undefined) {
    const stations = constraints.thicknessAt ?? [];
    const place = stations.findIndex((station) => station.x === x);
    const all = stations.toSpliced(
      place < 0 ? stations.length : place,
      1,
      ...(limit ? [{ x, ...limit }] : []),
    );
    return { ...problem, constraints: limited(constraints, all.length > 0 ? all : undefined) };
  }
  if (Object.hasOwn(SHAPE_MEASURES, measure)) return { ...problem, constraints: limited(constraints, limit) };
  if (!LIMITED_AT_POINTS.some((name) => name === measure)) {
    const names = [...namesOf(SHAPE_MEASURES), 'thicknessAt (with x)', ...LIMITED_AT_POINTS];
    throw new UserError(`There is no limit on "${measure}". A limit can be on ${names.join(', ')}.`);
  }
  if (!points[point]) throw new UserError(`The problem has no point ${point + 1}.`);
  return { ...problem, points: points.with(point, limited(points[point], limit)) };
}
