import { Matrix, solve } from 'ml-matrix';
import type { Axis } from './design.ts';
import type { Values } from './family.ts';

/** One linearized goal: a step should raise `gradient` . values by `change`, exactly or at least. */
export interface Demand {
  gradient: number[];
  change: number;
  exact: boolean;
}

/** An active demand, and the way in which it moves the variables. */
interface Pull {
  demand: Demand;
  direction: number[];
}

const PROBE = 1e-6;
const DAMPING = 1e-9;
const NEGLIGIBLE = 1e-7;
const MOST_ROUNDS = 40;

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** The gradient of each output of `measure`, which gives `here` at `values`, by forward differences. */
export function gradientsOf(
  measure: (values: Values) => number[],
  values: Values,
  here: number[],
): number[][] {
  const gradients = here.map((): number[] => []);
  const probe = values.slice();
  for (let variable = 0; variable < values.length; variable++) {
    probe[variable] += PROBE;
    const there = measure(probe);
    for (let i = 0; i < here.length; i++) gradients[i].push((there[i] - here[i]) / PROBE);
    probe[variable] = values[variable];
  }
  return gradients;
}

export function stepped(variables: Axis[], values: Values, step: number[], share = 1): Values {
  return values.map((value, i) =>
    Math.min(variables[i].max, Math.max(variables[i].min, value + share * step[i])),
  );
}

/** The Lagrange multipliers that meet every active demand exactly. */
function forcesOf(active: Pull[]): number[] {
  if (active.length === 0) return [];
  const gram = active.map(({ demand }) => active.map(({ direction }) => dot(demand.gradient, direction)));
  for (const [i, row] of gram.entries()) row[i] += DAMPING * (1 + row[i]);
  return solve(new Matrix(gram), Matrix.columnVector(active.map(({ demand }) => demand.change))).to1DArray();
}

/** The demand or bound that a step is farthest from meeting. */
function mostBroken(
  variables: Axis[],
  values: Values,
  step: number[],
  waiting: Demand[],
): Demand | undefined {
  let worst: Demand | undefined;
  let farthest = NEGLIGIBLE;
  for (const demand of waiting) {
    const { change, gradient } = demand;
    const distance = (change - dot(gradient, step)) / Math.sqrt(dot(gradient, gradient));
    if (distance > farthest) [worst, farthest] = [demand, distance];
  }
  for (const [i, value] of stepped(variables, values, step).entries()) {
    const back = value - values[i] - step[i];
    if (Math.abs(back) <= farthest) continue;
    const way = Math.sign(back);
    worst = {
      gradient: step.map((_, k) => (k === i ? way : 0)),
      change: way * (value - values[i]),
      exact: false,
    };
    farthest = Math.abs(back);
  }
  return worst;
}

/**
 * The step within the bounds that meets the demands and has the least norm under the inverse of
 * `coupling`, by a dual active-set method. With demands that conflict, it is a compromise.
 */
export function leastStep(
  variables: Axis[],
  coupling: number[][],
  values: Values,
  demands: Demand[],
): number[] {
  const pullOf = (demand: Demand): Pull => ({
    demand,
    direction: coupling.map((row) => dot(row, demand.gradient)),
  });
  const active = demands.filter(({ exact }) => exact).map(pullOf);
  let step = variables.map(() => 0);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const forces = forcesOf(active);
    const pushes = forces.map((force, i) => (active[i].demand.exact ? 0 : force));
    const weakest = Math.min(...pushes);
    if (weakest < 0) {
      active.splice(pushes.indexOf(weakest), 1);
      continue;
    }
    step = step.map((_, k) => forces.reduce((sum, force, i) => sum + force * active[i].direction[k], 0));
    const waiting = demands.filter((demand) => !active.some((pull) => pull.demand === demand));
    const broken = mostBroken(variables, values, step, waiting);
    if (!broken || active.length >= variables.length) break;
    active.push(pullOf(broken));
  }
  return step;
}
