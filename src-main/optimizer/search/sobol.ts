import { type Random, randomStream } from '../../../src-shared/random.ts';

const BITS = 30;

/**
 * A Sobol sequence in Gray-code order (Bratley and Fox, 1988) under a random digital shift. Any odd
 * initial direction numbers give a valid sequence; these are drawn once, the same for every seed.
 */
export function* sobol(dimensions: number, random: Random): Generator<number[]> {
  const directions = directionNumbers(dimensions);
  const state = directions.map(() => Math.floor(random() * 2 ** BITS));
  for (let index = 1; ; index++) {
    yield state.map((bits) => bits / 2 ** BITS);
    const lowestBit = 31 - Math.clz32(index & -index);
    for (const [axis, numbers] of directions.entries()) state[axis] ^= numbers[lowestBit];
  }
}

function directionNumbers(dimensions: number): number[][] {
  const random = randomStream('sobol');
  const all = [Array.from({ length: BITS }, () => 1)];
  for (let polynomial = 3; all.length < dimensions; polynomial += 2) {
    const degree = 31 - Math.clz32(polynomial);
    if (!isPrimitive(polynomial, degree)) continue;
    const numbers = Array.from({ length: degree }, (_, bit) => 2 * Math.floor(random() * 2 ** bit) + 1);
    for (let bit = degree; bit < BITS; bit++) {
      numbers[bit] = numbers[bit - degree];
      for (let back = 1; back <= degree; back++) {
        if ((polynomial >> (degree - back)) & 1) numbers[bit] ^= numbers[bit - back] << back;
      }
    }
    all.push(numbers);
  }
  return all.slice(0, dimensions).map((numbers) => numbers.map((odd, bit) => odd << (BITS - 1 - bit)));
}

/** Whether x generates every non-zero remainder of this polynomial over GF(2). */
function isPrimitive(polynomial: number, degree: number): boolean {
  let [power, order] = [1, 0];
  do {
    power <<= 1;
    if (power >> degree) power ^= polynomial;
    order++;
  } while (power !== 1);
  return order === 2 ** degree - 1;
}
