import { clearance } from '../airfoil/features.ts';
import { UserError } from '../errors.ts';
import type { Axis, Design, DesignSpace } from './design.ts';
import { levelCount, spreadOver } from './grid.ts';
import { axisNamed } from './region.ts';

const CONTINUOUS_COUNT = 25;
const MOST_LEVELS = 41;
/** A feature this close to its target, as a share of its span, has reached it. */
const REACHED = 0.005;

export interface SliceDesigns {
  x: number[];
  y: number[];
  /** A row for each y and a column for each x; null where no shape lies. Limits are not applied. */
  designs: (Design | null)[][];
}

function ticksOf(axis: Axis): number[] {
  return spreadOver(axis, levelCount(axis) > 0 ? MOST_LEVELS : CONTINUOUS_COUNT);
}

/** The plane through a reference design along two axes, each a variable or a feature. */
export function sliceDesigns(
  space: DesignSpace,
  request: { x: string; y: string; reference: Design },
): SliceDesigns {
  if (request.x === request.y) throw new UserError('A slice needs two different axes.');
  const axes = [axisNamed(space, request.x), axisNamed(space, request.y)];
  const [x, y] = axes.map(ticksOf);

  const designAt = (targets: Record<string, number>): Design | null => {
    const design = space.moveTo(request.reference, targets);
    if (space.features.length === 0) return design;
    const measured = space.measure(design);
    const reached = axes.every(
      ({ name, min, max }) => Math.abs(measured[name] - targets[name]) <= REACHED * (max - min),
    );
    return reached && clearance(space.surfaces(design)).value > 0 ? design : null;
  };
  return {
    x,
    y,
    designs: y.map((row) => x.map((column) => designAt({ [request.x]: column, [request.y]: row }))),
  };
}
