import { formatNumber, withUnit } from '../format.ts';
import { OUTPUTS } from '../measures/point.ts';
import { extentOf } from './fault.ts';
import { isBand } from './operating-points.ts';
import type { OperatingPoint } from './schema.ts';

/** Where a point lies: "CL 0.6", "α 2 to 6°", "CL free from 0.4 to 0.8" or "the angle of Clean". */
export function describeGiven({ alpha, cl, alphaOf }: OperatingPoint): string {
  const stated = alpha ?? cl;
  if (stated === undefined) return `the angle of ${alphaOf}`;
  const { symbol, unit } = OUTPUTS[alpha === undefined ? 'cl' : 'alpha'];
  if (typeof stated === 'number') return `${symbol} ${withUnit(formatNumber(stated), unit)}`;
  const { min, max } = extentOf(stated);
  return `${symbol} ${isBand(stated) ? '' : 'free from '}${withUnit(`${formatNumber(min)} to ${formatNumber(max)}`, unit)}`;
}
