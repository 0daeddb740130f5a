import { isUndefined, omitBy, pick } from 'es-toolkit';
import type { Measure } from '../measures/measure.ts';
import { describeFlow, describeGiven } from './describe-point.ts';
import { describeQuantity } from './family.ts';
import { pointLimits, type StatedLimit, shapeLimits } from './limits.ts';
import type { OperatingPoint, Problem, Sides } from './schema.ts';
import { isSamePlace, type LimitPlace, withLimit } from './with-limit.ts';

/** One limit of a brief, as `withLimit` would state it. */
export interface LimitLine {
  place: LimitPlace;
  label: string;
  measure: Measure;
  limit: Sides;
}

/** The limits on the shape, then those at the points. */
export function limitLines(problem: Problem): LimitLine[] {
  const { constraints } = problem;
  const lineOf = ({ label, measure, limit }: StatedLimit, place: LimitPlace): LimitLine => ({
    place,
    label,
    measure,
    limit: omitBy(pick(limit, ['min', 'max']), isUndefined),
  });
  return [
    ...shapeLimits(constraints).map((stated) => {
      const [, name, station] = stated.path;
      const x = constraints.thicknessAt?.[Number(station)]?.x;
      return lineOf(stated, { measure: String(name), ...(x !== undefined && { x }) });
    }),
    ...pointLimits(problem).map((stated) =>
      lineOf(stated, { measure: String(stated.path[2]), point: stated.point }),
    ),
  ];
}

/** The limit at a place, with no sides where the problem has none. */
export function limitAt(problem: Problem, place: LimitPlace): LimitLine {
  const lineIn = (each: Problem): LimitLine | undefined =>
    limitLines(each).find((line) => isSamePlace(line.place, place));
  return lineIn(problem) ?? { ...(lineIn(withLimit(problem, { ...place, min: 0 })) as LimitLine), limit: {} };
}

/** Such as "CL 0.6, Re 4e5, Ncrit 9, flap free from -2 to 6°". */
export function describePoint(point: OperatingPoint): string {
  const flow = describeFlow({ ...point, flap: null, alphaOf: undefined });
  const flap = point.flap === undefined ? '' : `, flap ${describeQuantity(point.flap)}°`;
  return `${describeGiven(point)}, ${flow}${flap}`;
}
