import { Matrix, solve } from 'ml-matrix';
import type { Axis } from './design.ts';
import type { Values } from './family.ts';

export interface Goals {
  /** How far a shape is from each goal, in units of about the same weight. */
  errors(values: Values): number[];
  /** The first `exact` errors should be zero; the others only zero or more. */
  exact: number;
  /** How readily two variables move together. By default each moves alone, in proportion to its range. */
  coupling?: number[][];
}

const TOLERANCE = 1e-4;
const MOST_STEPS = 30;
const MOST_HALVINGS = 4;
/** A step that gains less than this share is not worth following with another. */
const LEAST_GAIN = 0.05;
const PROBE = 1e-6;
const DAMPING = 1e-9;
/** A step aims this far inside an inequality, so that it arrives although the boundary is curved. */
const OVERSHOOT = 1e-3;

function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

function shortfall(errors: number[], exact: number): number {
  return Math.hypot(...errors.map((error, i) => (i < exact ? error : Math.min(0, error - 2 * TOLERANCE))));
}

/** One linearized goal: the step should change `gradient` . values by `change`. */
interface Demand {
  gradient: number[];
  change: number;
}

function demandsAt(values: Values, errors: number[], { errors: errorsAt, exact }: Goals): Demand[] {
  const demands = errors.map(
    (error, i): Demand => ({ gradient: [], change: (i < exact ? 0 : OVERSHOOT) - error }),
  );
  const probe = values.slice();
  for (let variable = 0; variable < values.length; variable++) {
    probe[variable] += PROBE;
    for (const [i, error] of errorsAt(probe).entries()) demands[i].gradient.push((error - errors[i]) / PROBE);
    probe[variable] = values[variable];
  }
  return demands;
}

/** The step of least norm under the inverse coupling K that meets the demands: K J' (J K J')^-1 change. */
function leastStep(coupling: number[][], demands: Demand[]): number[] {
  const pulls = demands.map(({ gradient }) => coupling.map((row) => dot(row, gradient)));
  const gram = demands.map(({ gradient }) => pulls.map((pull) => dot(gradient, pull)));
  for (const [i, row] of gram.entries()) row[i] += DAMPING * (1 + row[i]);
  const forces = solve(
    new Matrix(gram),
    Matrix.columnVector(demands.map(({ change }) => change)),
  ).to1DArray();
  return coupling.map((_, variable) => forces.reduce((sum, force, i) => sum + force * pulls[i][variable], 0));
}

/** Takes in the inequality or bound that the step breaks most, one at a time, until it breaks none. */
function boundedStep(
  variables: Axis[],
  coupling: number[][],
  values: Values,
  demands: Demand[],
  exact: number,
): number[] {
  const active = demands.slice(0, exact);
  const waiting = new Set(demands.slice(exact));
  let step = exact > 0 ? leastStep(coupling, active) : variables.map(() => 0);
  const broken = (): Demand | undefined => {
    let worst: Demand | undefined;
    let excess = TOLERANCE;
    for (const demand of waiting) {
      const missing = demand.change - dot(demand.gradient, step);
      if (missing > excess) [worst, excess] = [demand, missing];
    }
    if (worst) return worst;
    excess = PROBE;
    for (const [i, { min, max }] of variables.entries()) {
      const change = Math.min(max, Math.max(min, values[i] + step[i])) - values[i];
      const beyond = Math.abs(step[i] - change) / (max - min);
      if (beyond > excess)
        [worst, excess] = [{ gradient: step.map((_, k) => Number(k === i)), change }, beyond];
    }
    return worst;
  };
  for (let demand = broken(); demand && active.length < values.length; demand = broken()) {
    waiting.delete(demand);
    active.push(demand);
    step = leastStep(coupling, active);
  }
  return step;
}

/**
 * Moves a shape until it meets its goals, by Gauss-Newton steps of least norm within the bounds.
 * Where they cannot be met, it ends as close as it came.
 */
export function nudge(variables: Axis[], start: Values, goals: Goals): Values {
  const coupling =
    goals.coupling ?? variables.map((a) => variables.map((b) => (a === b ? (a.max - a.min) ** 2 : 0)));
  let values = start;
  let errors = goals.errors(values);
  let distance = shortfall(errors, goals.exact);
  for (let taken = 0; taken < MOST_STEPS && distance > TOLERANCE && start.length > 0; taken++) {
    const step = boundedStep(variables, coupling, values, demandsAt(values, errors, goals), goals.exact);
    const [from, before] = [values, distance];
    for (let halving = 0; halving <= MOST_HALVINGS && values === from; halving++) {
      const trial = from.map((value, i) => {
        const { min, max } = variables[i];
        return Math.min(max, Math.max(min, value + step[i] / 2 ** halving));
      });
      const trialErrors = goals.errors(trial);
      const trialDistance = shortfall(trialErrors, goals.exact);
      if (trialDistance < before) [values, errors, distance] = [trial, trialErrors, trialDistance];
    }
    if (distance > before * (1 - LEAST_GAIN)) break;
  }
  return values;
}
