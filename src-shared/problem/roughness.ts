import { range } from 'd3-array';
import { once } from 'es-toolkit';
import { SIDES } from '../airfoil/section.ts';
import { blankSurfaces } from '../airfoil/surfaces.ts';
import { jacobian } from '../numerics/jacobian.ts';
import { addScaled, dot } from '../numerics/vector.ts';
import type { Roughness } from './design.ts';
import type { Family, Values } from './family.ts';

/** Evenly spaced in the root of x, from 2.5 to 96 % of the chord. */
const ROOT_STEP = 0.02;
const PLACES = range(8, 50).map((step) => (step * ROOT_STEP) ** 2);
const SPAN = 0.004;
const STENCILS = Float64Array.from(PLACES.flatMap((x) => [x - SPAN, x, x + SPAN]));
/** So that a fair published section measures about 1. */
const UNIT = 1000;

function secondDifference(values: ArrayLike<number>, middle: number, step: number): number {
  return (values[middle - 1] - 2 * values[middle] + values[middle + 1]) / step ** 2;
}

/**
 * The bending energy of the curvature plot: the integral, over the root of x, of the squared second derivative
 * of x y''. The root and the factor x keep a round nose from outweighing the rest. It is quadratic in the weights.
 * Gradients have `width` entries, of which the family's variables are the first.
 */
export function roughnessOf(family: Family, width: number): (values: Values) => Roughness {
  const { home } = family;
  const linear = once(() => {
    const fill = family.heightsAt(STENCILS);
    const wiggles = (values: Values): number[] => {
      const surfaces = fill(values, blankSurfaces(STENCILS.length));
      return SIDES.flatMap((side) => {
        const bends = PLACES.map((x, i) => x * secondDifference(surfaces[side], 3 * i + 1, SPAN));
        const inner = range(1, PLACES.length - 1);
        return inner.map((i) => secondDifference(bends, i, ROOT_STEP) * Math.sqrt(ROOT_STEP / UNIT));
      });
    };
    const atHome = family.freeForm ? wiggles(home) : [];
    return { atHome, slopes: jacobian(wiggles, home, atHome, () => 1) };
  });

  return (values) => {
    const { atHome, slopes } = linear();
    const change = addScaled(values.slice(), -1, home);
    const wiggles = atHome.map((wiggle, i) => wiggle + dot(slopes[i], change));
    return {
      value: wiggles.reduce((sum, wiggle) => sum + wiggle * wiggle, 0),
      gradient: () =>
        slopes.reduce((sum, slope, i) => addScaled(sum, 2 * wiggles[i], slope), new Float64Array(width)),
    };
  };
}
