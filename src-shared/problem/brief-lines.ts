import { formatNumber, formatReynolds } from '../format.ts';
import type { Measure } from '../measures/measure.ts';
import { describeFlow, describeGiven } from './describe-point.ts';
import { describeQuantity } from './family.ts';
import { pointLimits, shapeLimits } from './limits.ts';
import type { OperatingPoint, Problem, Sides } from './schema.ts';
import type { LimitPlace } from './with-limit.ts';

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
  return [
    ...shapeLimits(constraints).map(({ path: [, name, station], limit: { min, max }, ...line }) => ({
      ...line,
      limit: { min, max },
      place: { measure: String(name), x: constraints.thicknessAt?.[Number(station)]?.x },
    })),
    ...pointLimits(problem).map(({ path, point, ...line }) => ({
      ...line,
      place: { measure: String(path[2]), point },
    })),
  ];
}

/** Such as "CL 0.6, Re 4e5, Ncrit 9, flap free from -2 to 6°". */
export function describePoint(point: OperatingPoint): string {
  const flow = describeFlow({ ...point, flap: null, alphaOf: undefined });
  const flap = point.flap === undefined ? '' : `, flap ${describeQuantity(point.flap)}°`;
  return `${describeGiven(point)}, ${flow}${flap}`;
}
