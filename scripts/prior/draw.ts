import { type Random, uniform } from '../../src-shared/random.ts';

export function logUniform(random: Random, min: number, max: number): number {
  return min * (max / min) ** random();
}

/** Runs one of the choices, each as often as its share says. */
export function pick<Result>(random: Random, choices: [share: number, make: () => Result][]): Result {
  const total = choices.reduce((sum, [share]) => sum + share, 0);
  let left = uniform(random, 0, total);
  const [, make] = choices.find(([share]) => (left -= share) < 0) ?? choices[0];
  return make();
}

/** Draws from `usual` most of the time, and otherwise from the whole of `wide`. */
export function mostly(random: Random, usual: [number, number], wide: [number, number]): number {
  return uniform(random, ...(random() < 0.7 ? usual : wide));
}
