import { minBy } from 'es-toolkit';
import { tidy } from '../formats/numbers.ts';
import type { Measure } from '../measures/measure.ts';
import type { Margin } from './design.ts';
import type { Interval } from './limits.ts';

/** One side of a limit, before any value is held against it. */
export interface Bound extends Omit<Margin, 'value' | 'slack'> {
  /** The excess that counts as a slack of 1. */
  scale: number;
  /** How far inside the bound a value must lie. */
  guard: number;
}

type Measurand = Pick<Measure, 'label' | 'unit' | 'factor' | 'leastScale'> & { guard?: number };

/** A value that equals its bound but for float noise meets it. */
const NOISE = 1e-12;

export function boundsOf(limit: Interval | undefined, measurand: Measurand): Bound[] {
  const { label, unit, factor = 1, leastScale, guard = 0 } = measurand;
  return (['min', 'max'] as const).flatMap((side) => {
    const given = limit?.[side];
    if (given === undefined) return [];
    const bound = tidy(given * factor);
    const exact = limit?.exactly === undefined ? {} : { exactly: tidy(limit.exactly * factor) };
    return [{ label, unit, side, bound, ...exact, scale: Math.max(Math.abs(bound), leastScale), guard }];
  });
}

export function slackOf({ side, bound, scale, guard }: Bound, value: number): number {
  const slack = ((side === 'min' ? value - bound : bound - value) - guard) / scale;
  return Math.abs(slack) < NOISE ? 0 : slack;
}

export function marginOf(limit: Bound, value: number): Margin {
  const { scale: _scale, guard: _guard, ...stated } = limit;
  return { ...stated, value, slack: slackOf(limit, value) };
}

/** An exact limit is held as two sides. It is shown as one: the side that is nearer to being broken. */
export function asShown<Side extends Margin>(margins: Side[]): Side[] {
  return margins.filter((margin) => {
    if (margin.exactly === undefined) return true;
    const sides = margins.filter(
      ({ label, exactly }) => label === margin.label && exactly === margin.exactly,
    );
    return minBy(sides, ({ slack }) => slack) === margin;
  });
}
