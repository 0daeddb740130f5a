import { factorize, solveLower } from '../numerics/cholesky.ts';
import { jacobian } from '../numerics/jacobian.ts';
import { addScaled } from '../numerics/vector.ts';
import type { Design, DesignSpace } from './design.ts';

/** What is asked of one reading of a design. */
export interface Goal {
  /** 0 holds it still. */
  change: number;
  /** The cost of missing it, against that of the smoothest change of shape that would move it alone as far. */
  firmness: number;
}

/** A change that is asked of a shape, in terms of any smooth readings of it. */
export interface Wish {
  read(design: Design): number[];
  /** One for each reading. */
  goals: Goal[];
  /** The step in each variable by which gradients are found. */
  difference?: number;
}

/** What is kept is as good as met. What is steadied gives way before the change is stopped. */
export const FIRMNESS = { kept: 1e5, steadied: 20 };
/** A smaller squared gradient is rounding. */
const IMMOVABLE = 1e-14;

export function pointOf({ variables }: DesignSpace, design: Design): Float64Array {
  return Float64Array.from(variables, ({ name }) => design[name]);
}

export function designAt({ variables }: DesignSpace, point: Float64Array): Design {
  const design: Design = {};
  for (const [axis, { name }] of variables.entries()) design[name] = point[axis];
  return design;
}

export function midway(space: DesignSpace, one: Design, other: Design): Design {
  return Object.fromEntries(space.variables.map(({ name }) => [name, (one[name] + other[name]) / 2]));
}

export interface Linearized {
  values: number[];
  gradients: Float64Array[];
}

/** Readings and their gradients, with the operating points' settings left as they are. */
export function linearize(
  space: DesignSpace,
  { read, difference = 1e-5 }: Omit<Wish, 'goals'>,
  point: Float64Array,
): Linearized {
  const shapeCount = space.variables.length - space.pointVariables.flat().length;
  const readAt = (at: Float64Array): number[] => read(designAt(space, at));
  const values = readAt(point);
  return {
    values,
    gradients: jacobian(readAt, point, values, (axis) => (axis < shapeCount ? difference : 0)),
  };
}

/**
 * For each reading, the size of the smoothest change of shape that moves it by 1, which makes any two comparable.
 * It is 0 for one that no shape moves.
 */
export function scalesOf({ stiffness, variables }: DesignSpace, gradients: Float64Array[]): number[] {
  const factor = stiffness.slice();
  factorize(factor, variables.length);
  return gradients.map((gradient) => {
    const squared = solveLower(factor, gradient.slice());
    return squared > IMMOVABLE ? squared ** -0.5 : 0;
  });
}

/** Adds `weight` times the outer product of `row` with itself to a square matrix. */
export function addSquare(matrix: Float64Array, weight: number, row: Float64Array): Float64Array {
  for (const axis of row.keys()) addScaled(matrix.subarray(axis * row.length), weight * row[axis], row);
  return matrix;
}
