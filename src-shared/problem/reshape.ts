import { greatest, rollups, sum } from 'd3-array';
import { solveQp, stepped } from '../numerics/qp.ts';
import { addScaled, dot, times } from '../numerics/vector.ts';
import type { Design, DesignSpace } from './design.ts';
import { boxOf } from './family.ts';
import { addSquare, designAt, linearize, mobilities, pointOf, type Wish } from './wish.ts';

export interface Reshaped {
  /** Snapped, and within the geometric limits unless they leave no shape at all. */
  design: Design;
  /** The label of the limit that kept it short of what was asked, if it fell short. */
  stoppedBy: string | null;
}

/** What stops a change where no limit of the problem does. */
export const STOPS = { bounds: 'The bounds of the shape', smoothness: 'Smoothness' };

const MOST_STEPS = 12;
/** In the stiffness's own measure, in which 1 % c of thickness is about 0.012. */
const STRIDE = { longest: 0.05, settled: 1e-4 };
/** A change stops where one more unit of it would distort the shape by more than this. */
const PRICE = 3;
/** The model leaves out the readings' curvature, so later steps are damped until they settle. */
const DAMPING = { after: 3, growth: 2.5 };
/** The slack to keep, so as to survive snapping. */
const INSET = 2e-4;
/** The share of the way that counts as all of it. */
const REACHED = 0.98;
const BISECTIONS = 10;

function brokenLimit(space: DesignSpace, design: Design): string | null {
  return space.geometricMargins(design).find(({ slack }) => slack < 0)?.label ?? null;
}

/** As far along the straight way from an admitted design to a snapped one as the limits allow. */
export function advance(space: DesignSpace, from: Design, to: Design): Reshaped {
  if (space.admits(to)) return { design: to, stoppedBy: null };
  let [inside, outside] = [from, to];
  for (let halving = 0; halving < BISECTIONS; halving++) {
    const sums = addScaled(pointOf(space, inside), 1, pointOf(space, outside));
    const middle = space.snap(
      designAt(
        space,
        sums.map((twice) => twice / 2),
      ),
    );
    if (space.admits(middle)) inside = middle;
    else outside = middle;
  }
  return { design: inside, stoppedBy: brokenLimit(space, outside) };
}

/** A square matrix with one more row and column, whose only entry is `corner`. */
function bordered(matrix: Float64Array, size: number, corner: number): Float64Array {
  const wider = new Float64Array((size + 1) ** 2);
  for (let row = 0; row < size; row++)
    wider.set(matrix.subarray(row * size, (row + 1) * size), row * (size + 1));
  return wider.fill(corner, -1);
}

function extended(vector: Float64Array, last: number): Float64Array {
  const longer = new Float64Array(vector.length + 1).fill(last);
  longer.set(vector);
  return longer;
}

/**
 * The smoothest change of a free form that grants a wish within the geometric limits, or as much of it as they
 * allow. It takes Gauss-Newton steps in the variables and one more unknown: how far along the wish to go.
 */
export function reshape(space: DesignSpace, design: Design, { read, goals }: Wish): Reshaped {
  const start = space.repair(design);
  if (!start) return { design, stoppedBy: brokenLimit(space, design) };
  const origin = pointOf(space, start);
  const first = linearize(space, read, origin);
  // In units of a change of shape. A reading that no shape moves counts for nothing.
  const scales = mobilities(space, first.gradients).map((mobility) => (mobility > 0 ? 1 / mobility : 0));
  const wanted = goals.map(({ change }, goal) => change * scales[goal]);
  const length = Math.hypot(...wanted);
  if (length === 0) return { design: start, stoppedBy: null };
  const missesOf = (values: number[], along: number): number[] =>
    values.map(
      (value, goal) => (value - first.values[goal]) * scales[goal] - (wanted[goal] * along) / length,
    );

  // An admitted shape may break the search's stricter form of a limit. Mending that would be a second change.
  const floors = space.inequalities(start).values.map((slack) => (slack < 0 ? slack : INSET));
  const stiffness = bordered(space.stiffness, origin.length, 1);
  const { low, high } = boxOf(space.variables);
  const box = { low: extended(low, 0), high: extended(high, length) };
  const rest = extended(origin, 0);

  let [point, linear] = [rest, first];
  let best: Reshaped & { miss: number } = { design: start, stoppedBy: STOPS.smoothness, miss: length };
  for (let taken = 0, stride = Infinity; taken < MOST_STEPS && stride > STRIDE.settled; taken++) {
    const damping = DAMPING.growth ** Math.max(0, taken - DAMPING.after);
    const hessian = stiffness.map((entry) => entry * damping);
    const gradient = times(stiffness, addScaled(point.slice(), -1, rest)).fill(-PRICE, -1);
    for (const [goal, miss] of missesOf(linear.values, point[origin.length]).entries()) {
      const row = extended(
        linear.gradients[goal].map((slope) => slope * scales[goal]),
        -wanted[goal] / length,
      );
      addSquare(hessian, goals[goal].firmness, row);
      addScaled(gradient, goals[goal].firmness * miss, row);
    }
    const limits = space.inequalities(designAt(space, point));
    const constraints = limits
      .gradients()
      .map((slopes, row) => ({ value: limits.values[row] - floors[row], gradient: extended(slopes, 0) }));
    const { step, multipliers } = solveQp({ point, hessian, gradient, constraints, box });
    const change = step.slice(0, -1);
    stride = Math.sqrt(dot(change, times(space.stiffness, change)));
    point = stepped(point, step, Math.min(1, STRIDE.longest / stride), box);
    linear = linearize(space, read, point.slice(0, -1));

    const reached = advance(space, start, space.snap(designAt(space, point)));
    const miss = Math.hypot(...missesOf(read(reached.design), length));
    // A later step is the smoother one, so it wins a near tie.
    if (miss > best.miss + (1 - REACHED) * length) continue;
    const forces = rollups(
      limits
        .labels()
        .map((label, row) => ({ label, force: multipliers[row] * Math.hypot(...constraints[row].gradient) })),
      (rows) => sum(rows, ({ force }) => force),
      ({ label }) => label,
    );
    const [limit] =
      greatest(
        forces.filter(([, force]) => force > 0),
        ([, force]) => force,
      ) ?? [];
    const isAtWall = origin.some(
      (value, axis) =>
        point[axis] !== value && [low[axis], high[axis]].some((wall) => Math.abs(wall - point[axis]) < 1e-9),
    );
    const isShort = point[origin.length] < REACHED * length;
    const stop = limit ?? (isAtWall ? STOPS.bounds : STOPS.smoothness);
    best = { design: reached.design, stoppedBy: reached.stoppedBy ?? (isShort ? stop : null), miss };
  }
  return { design: best.design, stoppedBy: best.stoppedBy };
}
