import { min } from 'd3-array';
import { z } from 'zod';
import { heightAt } from '../airfoil/features.ts';
import { SIDES, type Side } from '../airfoil/section.ts';
import { UserError } from '../errors.ts';
import type { Design, DesignSpace } from './design.ts';
import { isSymmetric, leversOf } from './levers.ts';
import { type Reshaped, reshape } from './reshape.ts';
import { FIRMNESS } from './wish.ts';

/** At the very edges no shape can move a surface or its pressure. */
export const DRAGGABLE = { from: 0.02, to: 0.96 };

/** A place on a curve that runs along a surface, such as its height or its Cp, and the value wanted there. */
export const curveTargetSchema = z.strictObject({
  side: z.enum(SIDES),
  x: z.number().min(DRAGGABLE.from).max(DRAGGABLE.to),
  value: z.number().min(-20).max(20),
});
export type CurveTarget = z.infer<typeof curveTargetSchema>;

export type Curves = (side: Side, x: number) => number;

/** Where the rest of the curves is steadied. */
const STEADIED = [0.03, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.92];
/** In the root of x: about how far either side of a target its curve is free to follow. */
const REACH = 0.35;
/** Wide enough to see past the noise of a predicted pressure. */
const DIFFERENCE = 1e-3;

/** Brings a free form's curves to their targets by a smooth change, and leaves them alone farther off. */
export function dragCurves(
  space: DesignSpace,
  design: Design,
  targets: CurveTarget[],
  curvesOf: (design: Design) => Curves,
): Reshaped {
  if (leversOf(space).length === 0) throw new UserError('Only a free form can be shaped by its curves.');
  const start = space.repair(design) ?? design;
  const present = curvesOf(start);
  // Many targets cannot all be met, so they share the firmness of one and are met on the whole.
  const firmness = FIRMNESS.kept / targets.length ** 2;
  const aims = targets.map(({ side, x, value }) => ({ side, x, firmness, change: value - present(side, x) }));
  const holds = SIDES.flatMap((side) => {
    const near = targets.filter((target) => target.side === side || isSymmetric(space));
    return STEADIED.map((x) => {
      const distance = min(near, (target) => Math.abs(Math.sqrt(target.x) - Math.sqrt(x))) ?? REACH;
      return { side, x, firmness: FIRMNESS.steadied * Math.min(1, distance / REACH) ** 6, change: 0 };
    });
  });
  const goals = [...aims, ...holds];
  const read = (trial: Design): number[] => {
    const valueAt = curvesOf(trial);
    return goals.map(({ side, x }) => valueAt(side, x));
  };
  return reshape(space, start, { read, goals, difference: DIFFERENCE });
}

/** Moves a surface to a height, in chords, with the flap neutral. */
export function dragSurface(space: DesignSpace, design: Design, target: CurveTarget): Reshaped {
  return dragCurves(space, design, [target], (trial) => {
    const surfaces = space.surfaces(trial);
    return (side, x) => heightAt(surfaces[side], x);
  });
}
