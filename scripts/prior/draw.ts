import { bisectRight, cumsum } from 'd3-array';
import { type Random, uniform } from '../../src-shared/random.ts';

export function logUniform(random: Random, min: number, max: number): number {
  return min * (max / min) ** random();
}

/** Runs one of the choices, each as often as its share says. */
export function pick<Result>(random: Random, choices: [share: number, make: () => Result][]): Result {
  const totals = cumsum(choices, ([share]) => share);
  const [, make] = choices[bisectRight(totals, uniform(random, 0, totals[totals.length - 1]))];
  return make();
}

/** Draws from `usual` most of the time, and otherwise from the whole of `wide`. */
export function mostly(random: Random, usual: [number, number], wide: [number, number]): number {
  return uniform(random, ...(random() < 0.7 ? usual : wide));
}
