import type { Prediction } from '../../../src-shared/measures/prediction.ts';

/** In degrees: where the sweep begins, above the angle of zero lift and at least; its step; and its end. */
const SWEEP = { aboveZeroLift: 7, least: 1, step: 2, most: 26 };
/**
 * The network saw only angles that converged, so its lift often goes on rising where a real flow has stalled.
 * Its spread soars there, and the lift less this many spreads has its peak at about the right angle.
 */
const DISCOUNT = 0.6;
/** Of the errors: the least in lift, and the usual in angle. */
const SPREAD = { clMax: 0.03, stallAlpha: 1 };

export type Stall = Record<'clMax' | 'stallAlpha', number>;

/** The first peak of lift, on a parabola through the three angles around it. */
export function atStall(
  atAlpha: (alpha: number) => Prediction,
  zeroLiftAlpha: number,
): { stall: Stall; spread: Stall } {
  const { aboveZeroLift, least, step, most } = SWEEP;
  const trusted = ({ cl, spread }: Prediction): number => cl - DISCOUNT * spread.cl;
  const first = Math.max(least, zeroLiftAlpha + aboveZeroLift);
  let [below, top, above] = [0, 1, 2].map((steps) => atAlpha(first + steps * step));
  while (trusted(above) > trusted(top) && above.alpha < most)
    [below, top, above] = [top, above, atAlpha(above.alpha + step)];

  const [rise, fall] = [trusted(top) - trusted(below), trusted(top) - trusted(above)];
  const shift = rise <= 0 ? -0.5 : fall <= 0 ? 0.5 : rise / (rise + fall) - 0.5;
  // Straight lines, so that nothing jumps as the peak passes from one angle to the next.
  const there = (read: (point: Prediction) => number): number =>
    read(top) + Math.abs(shift) * (read(shift < 0 ? below : above) - read(top));
  const doubt = there(({ spread }) => Math.log(spread.cl));
  return {
    stall: { clMax: there(trusted) + DISCOUNT * Math.exp(doubt), stallAlpha: top.alpha + shift * step },
    spread: { ...SPREAD, clMax: Math.hypot(SPREAD.clMax, Math.exp(doubt)) },
  };
}
