import type { Condition } from '../flow.ts';
import { formatFixed, formatList, formatNumber, formatReynolds, withUnit } from '../format.ts';
import { type Measure, measureInWords } from '../measures/measure.ts';
import { OUTPUTS } from '../measures/point.ts';
import { extentOf } from './fault.ts';
import { isBand } from './operating-points.ts';
import type { OperatingPoint, Problem, Sides } from './schema.ts';
import { termsOf } from './terms.ts';

/** Where a point lies: "CL 0.6", "α 2 to 6°", "CL free from 0.4 to 0.8" or "the angle of Clean". */
export function describeGiven({
  alpha,
  cl,
  alphaOf,
}: Pick<OperatingPoint, 'alpha' | 'cl' | 'alphaOf'>): string {
  const stated = alpha ?? cl;
  if (stated === undefined) return `the angle of ${alphaOf}`;
  const { symbol, unit } = OUTPUTS[alpha === undefined ? 'cl' : 'alpha'];
  if (typeof stated === 'number') return `${symbol} ${withUnit(formatNumber(stated), unit)}`;
  const { min, max } = extentOf(stated);
  return `${symbol} ${isBand(stated) ? '' : 'free from '}${withUnit(`${formatNumber(min)} to ${formatNumber(max)}`, unit)}`;
}

/** Such as "at least 9 % c and at most the baseline's". */
export function describeSides({ min, max }: Sides, measure: Measure): string {
  const shown = (side: number | 'baseline'): string =>
    side === 'baseline' ? "the baseline's" : measureInWords(measure, side);
  if (min !== undefined && min === max) return shown(min);
  const sides = [min !== undefined && `at least ${shown(min)}`, max !== undefined && `at most ${shown(max)}`];
  return sides.filter(Boolean).join(' and ');
}

/** What a point adds to a score, such as "minimize CD" or "L/D at least 74". */
export function describeAims(problem: Problem, point: number): string {
  const aims = termsOf(problem).flatMap(({ measure, aim, ...term }) => {
    if (term.point !== point) return [];
    if (typeof aim === 'object') return `${measure.symbol} ${describeSides(aim, measure)}`;
    return `${aim > 0 ? 'maximize' : 'minimize'} ${measure.symbol}`;
  });
  return formatList(aims);
}

/** What every point of one polar shares: "Re 4e5, Ncrit 9, flap 2.5°". */
export function describeFlow({
  re,
  reScaling,
  ncrit,
  mach,
  tripTop,
  tripBottom,
  flap,
}: Omit<Condition, 'given' | 'value'>): string {
  return [
    `${reScaling === 'fixed' ? 'Re' : 'Re √CL'} ${formatReynolds(re)}`,
    `Ncrit ${ncrit}`,
    mach > 0 && `Mach ${mach}`,
    tripTop < 1 && `upper trip ${formatNumber(100 * tripTop)} % c`,
    tripBottom < 1 && `lower trip ${formatNumber(100 * tripBottom)} % c`,
    flap && `flap ${formatFixed(flap.angle, 1)}°`,
  ]
    .filter(Boolean)
    .join(', ');
}
