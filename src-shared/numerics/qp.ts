import { memoize } from 'es-toolkit';
import { ActiveSet } from './active-set.ts';
import { addScaled, dot, norm } from './vector.ts';

export interface Box {
  low: Float64Array;
  high: Float64Array;
}

/** `value` + `gradient` · step is to be at least 0, or exactly 0. */
export interface LinearConstraint {
  value: number;
  gradient: Float64Array;
  equality?: boolean;
}

/** The least of `gradient` · step + step · `hessian` · step / 2, for a step from `point` within the box. */
export interface QuadraticProgram {
  point: Float64Array;
  /** Positive definite, flat and row-major. Only its lower triangle is read. */
  hessian: Float64Array;
  gradient: Float64Array;
  constraints: LinearConstraint[];
  box?: Box;
}

/** A constraint with its multiplier, which stays within a range. */
interface Row extends LinearConstraint {
  multiplier: number;
  least: number;
  most: number;
  length: number;
  active: boolean;
}

/** The greatest multiplier. A constraint that would cost more than this for each unit is left broken. */
export const ELASTIC_PRICE = 1e6;
const NEGLIGIBLE = 1e-11;
/** Rounding can make a degenerate corner cycle. */
const MOST_PIVOTS_PER_ROW = 10;

/**
 * The dual active-set method of Goldfarb and Idnani (1983). Capping the multipliers makes it elastic
 * (Fletcher's Sl1QP): where constraints conflict, the step has the least sum of violations. The box always holds.
 */
export function solveQp(program: QuadraticProgram): { step: Float64Array; multipliers: number[] } {
  const { point, hessian, gradient, constraints } = program;
  const rows = rowsOf(program);
  const factors = new ActiveSet(hessian, point.length);
  const step = factors.responseTo(gradient).motion.map((part) => -part);
  const active: Row[] = [];

  let entering = mostBroken(rows, step);
  for (let pivot = 0; entering && pivot < MOST_PIVOTS_PER_ROW * rows.length; pivot++) {
    const shortfall = -entering.value - dot(entering.gradient, step);
    const way = Math.sign(shortfall);
    const { motion, rise, falls } = factors.responseTo(entering.gradient);
    const moving = [...active, entering];
    const rates = moving.map((row, place) => (row === entering ? way : -way * falls[place]));
    const ends = moving.map((row, place) => (rates[place] > 0 ? row.most : row.least));
    const rooms = moving.map((row, place) => Math.abs((ends[place] - row.multiplier) / rates[place]));
    let [change, blocking] = [Math.abs(shortfall) / rise, -1];
    for (const [place, room] of rooms.entries()) if (room < change) [change, blocking] = [room, place];
    if (!Number.isFinite(change)) break;

    addScaled(step, way * change, motion);
    for (const [place, row] of moving.entries())
      row.multiplier = place === blocking ? ends[place] : row.multiplier + change * rates[place];
    if (blocking < 0) {
      factors.add(entering.gradient);
      entering.active = true;
      active.push(entering);
    } else if (blocking < active.length) {
      factors.drop(blocking);
      active.splice(blocking, 1)[0].active = false;
      continue;
    }
    entering = mostBroken(rows, step);
  }
  return { step, multipliers: constraints.map((_, index) => rows[index].multiplier) };
}

/** `point` + `share` times `step`, kept in the box in spite of rounding. */
export function stepped(point: Float64Array, step: Float64Array, share: number, box?: Box): Float64Array {
  const moved = addScaled(point.slice(), share, step);
  return box ? moved.map((place, axis) => Math.min(box.high[axis], Math.max(box.low[axis], place))) : moved;
}

/** The normals of a box's walls. Making them anew would take longer than a small solve. */
const wallsOf = memoize((size: number) =>
  Array.from({ length: size }, (_, axis) => {
    const along = (way: number): Float64Array => new Float64Array(size).fill(way, axis, axis + 1);
    return { up: along(1), down: along(-1) };
  }),
);

function rowsOf({ point, constraints, box }: QuadraticProgram): Row[] {
  const rowOf = ({ value, gradient, equality }: LinearConstraint, most: number): Row => {
    return {
      value,
      gradient,
      multiplier: 0,
      least: equality ? -most : 0,
      most,
      length: norm(gradient),
      active: false,
    };
  };
  const rows = constraints.map((constraint) => rowOf(constraint, ELASTIC_PRICE));
  const walls = wallsOf(point.length);
  for (let axis = 0; box && axis < point.length; axis++) {
    rows.push(rowOf({ value: point[axis] - box.low[axis], gradient: walls[axis].up }, Infinity));
    rows.push(rowOf({ value: box.high[axis] - point[axis], gradient: walls[axis].down }, Infinity));
  }
  return rows;
}

/** The row that lies farthest from its boundary, on a side from which its multiplier could still pull it. */
function mostBroken(rows: Row[], step: Float64Array): Row | undefined {
  const reach = norm(step);
  let [worst, farthest]: [Row | undefined, number] = [undefined, NEGLIGIBLE * (1 + reach)];
  for (const row of rows) {
    // Most rows lie beyond the step's reach, whichever way it points.
    if (row.active || (row.multiplier === row.least && row.value > reach * row.length)) continue;
    const distance = (row.value + dot(row.gradient, step)) / row.length;
    const movable = distance < 0 ? row.multiplier < row.most : row.multiplier > row.least;
    if (movable && Math.abs(distance) > farthest) [worst, farthest] = [row, Math.abs(distance)];
  }
  return worst;
}
