/** Returns the value at a point, and writes the gradient there. */
export type Differentiable = (point: number[], gradient: number[]) => number;

export interface Minimum {
  point: number[];
  value: number;
}

const MEMORY = 6;
const LONGEST_STEP = 2;
const SUFFICIENT_DECREASE = 1e-4;
const SETTLED = 2e-3;

interface Curvature {
  step: number[];
  change: number[];
  product: number;
}

/** Limited-memory BFGS with backtracking (Nocedal and Wright, 2006, algorithm 7.5). */
export function minimize(evaluate: Differentiable, start: number[], evaluations: number): Minimum {
  let point = start;
  let gradient = start.map(() => 0);
  let value = evaluate(point, gradient);
  const history: Curvature[] = [];
  let direction = descent(gradient, history);

  for (let spent = 1; spent < evaluations && Number.isFinite(value); spent++) {
    const expected = inner(direction, gradient);
    if (expected > -SETTLED) break;
    const trial = plus(point, 1, direction);
    const trialGradient = start.map(() => 0);
    const trialValue = evaluate(trial, trialGradient);
    if (!(trialValue <= value + SUFFICIENT_DECREASE * expected)) {
      direction = direction.map((component) => component / 3);
      continue;
    }
    const change = plus(trialGradient, -1, gradient);
    const product = inner(direction, change);
    if (product > 0) history.unshift({ step: direction, change, product });
    history.length = Math.min(history.length, MEMORY);
    [point, gradient, value] = [trial, trialGradient, trialValue];
    direction = descent(gradient, history);
  }
  return { point, value };
}

/** The two-loop recursion, with the newest curvature first in `history`. */
function descent(gradient: number[], history: Curvature[]): number[] {
  let direction = gradient;
  const shares = history.map(({ step, change, product }) => {
    const share = inner(step, direction) / product;
    direction = plus(direction, -share, change);
    return share;
  });
  const scale = history.length > 0 ? history[0].product / inner(history[0].change, history[0].change) : 0.5;
  direction = direction.map((component) => component * scale);
  for (let index = history.length - 1; index >= 0; index--) {
    const { step, change, product } = history[index];
    direction = plus(direction, shares[index] - inner(change, direction) / product, step);
  }
  const shortening = Math.min(1, LONGEST_STEP / Math.sqrt(inner(direction, direction)));
  return direction.map((component) => -component * shortening);
}

function inner(first: number[], second: number[]): number {
  let sum = 0;
  for (let index = 0; index < first.length; index++) sum += first[index] * second[index];
  return sum;
}

function plus(base: number[], factor: number, other: number[]): number[] {
  return base.map((value, index) => value + factor * other[index]);
}
