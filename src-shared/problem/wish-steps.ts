import { sum } from 'd3-array';
import { solveQp, stepped } from '../numerics/qp.ts';
import { addScaled, dot, norm, times } from '../numerics/vector.ts';
import type { Design, DesignSpace } from './design.ts';
import { boxOf } from './family.ts';
import { addSquare, designAt, linearize, pointOf, scalesOf, type Wish } from './wish.ts';

/** Where a step towards a wish has come to. It may break a limit by a little, and is not snapped. */
export interface Step {
  design: Design;
  /** How far a design is from the wish, where the start is at 1. */
  missOf(design: Design): number;
  /** How hard each inequality pushed back. */
  pushes(): { label: string; force: number }[];
  isAtBounds: boolean;
}

const MOST_STEPS = 12;
/** In the stiffness's own measure, in which 1 % c of thickness is about 0.012. */
const LONGEST_STRIDE = 0.05;
/** A step is the last when it is this small beside the whole change so far. */
const SETTLED = 0.02;
/** A change stops where one more unit of it would distort the shape by more than this. */
const PRICE = 3;
/** The model leaves out the readings' curvature, so later steps are damped until they settle. */
const DAMPING = { after: 3, growth: 2.5 };
/** The slack to keep, so as to survive snapping. */
const INSET = 2e-4;
/** A miss is judged against a wish of at least this size, as snapping blurs a smaller one. */
const SLIGHT = 5e-4;
const OVERSHOOT = 0.05;
const AT_A_BOUND = 1e-9;

/** A square matrix with one more row and column, whose only entry is 1. */
function bordered(matrix: Float64Array, size: number): Float64Array {
  const wider = new Float64Array((size + 1) ** 2).fill(1, -1);
  for (let row = 0; row < size; row++)
    wider.set(matrix.subarray(row * size, (row + 1) * size), row * (size + 1));
  return wider;
}

function extended(vector: Float64Array, last: number): Float64Array {
  const longer = new Float64Array(vector.length + 1).fill(last);
  longer.set(vector);
  return longer;
}

/**
 * Gauss-Newton steps from an admitted design, each a quadratic program on the geometric limits. Beside the
 * variables there is one more unknown, how far along the wish to go, so a limit shortens a change and does not bend it.
 */
export function* stepsTowards(space: DesignSpace, start: Design, wish: Wish): Generator<Step> {
  const { read, goals } = wish;
  const origin = pointOf(space, start);
  const first = linearize(space, wish, origin);
  const scales = scalesOf(space, first.gradients);
  const wanted = goals.map(({ change }, goal) => change * scales[goal]);
  const length = Math.hypot(...wanted);
  if (length === 0) return;
  const missesOf = (values: number[], share: number): number[] =>
    values.map((value, goal) => (value - first.values[goal]) * scales[goal] - share * wanted[goal]);
  const firmest = Math.max(...goals.map(({ firmness }) => firmness));
  const missOf = (design: Design): number => {
    const misses = missesOf(read(design), 1).map((miss, goal) =>
      goals[goal].firmness === firmest ? miss : 0,
    );
    const size = Math.max(length, SLIGHT);
    // A crest that jumps to another hump can carry its position past the mark.
    const beyond = sum(misses, (miss, goal) => miss * wanted[goal]) / length;
    return beyond > OVERSHOOT * size ? Infinity : Math.hypot(...misses) / size;
  };

  // An admitted shape may break the search's stricter form of a limit. Mending that would be a second change.
  const floors = space.inequalities(start).values.map((slack) => (slack < 0 ? slack : INSET));
  const stiffness = bordered(space.stiffness, origin.length);
  const { low, high } = boxOf(space.variables);
  const box = { low: extended(low, 0), high: extended(high, length) };
  const rest = extended(origin, 0);
  const sizeOf = (change: Float64Array): number => Math.sqrt(dot(change, times(space.stiffness, change)));

  let [point, design, linear] = [rest, start, first];
  for (let taken = 0; taken < MOST_STEPS; taken++) {
    const damping = DAMPING.growth ** Math.max(0, taken - DAMPING.after);
    const hessian = stiffness.map((entry) => entry * damping);
    const gradient = times(stiffness, addScaled(point.slice(), -1, rest)).fill(-PRICE, -1);
    for (const [goal, miss] of missesOf(linear.values, point[origin.length] / length).entries()) {
      const slopes = linear.gradients[goal].map((slope) => slope * scales[goal]);
      const row = extended(slopes, -wanted[goal] / length);
      addSquare(hessian, goals[goal].firmness, row);
      addScaled(gradient, goals[goal].firmness * miss, row);
    }
    const { values, gradients, labels } = space.inequalities(design);
    const constraints = gradients().map((slopes, row) => ({
      value: values[row] - floors[row],
      gradient: extended(slopes, 0),
    }));
    const { step, multipliers } = solveQp({ point, hessian, gradient, constraints, box });
    const stride = sizeOf(step.slice(0, -1));
    point = stepped(point, step, Math.min(1, LONGEST_STRIDE / stride), box);
    design = designAt(space, point);
    const isAtBound = (value: number, axis: number): boolean =>
      value !== point[axis] && Math.min(point[axis] - low[axis], high[axis] - point[axis]) < AT_A_BOUND;
    yield {
      design,
      missOf,
      pushes: () =>
        labels().map((label, row) => ({ label, force: multipliers[row] * norm(constraints[row].gradient) })),
      isAtBounds: origin.some(isAtBound),
    };
    if (stride <= SETTLED * sizeOf(addScaled(point.slice(0, -1), -1, origin))) return;
    linear = linearize(space, wish, point.slice(0, -1));
  }
}
