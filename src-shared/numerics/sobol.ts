import type { Random } from '../random.ts';
import joeKuo from './joe-kuo.json' with { type: 'json' };

const BITS = 30;
const MOST_DIMENSIONS = joeKuo.rows.length + 1;

/** Joe and Kuo's (2008) Sobol sequence in Gray-code order, under a random digital shift. */
export function* sobol(dimensions: number, random: Random): Generator<number[]> {
  if (dimensions > MOST_DIMENSIONS) throw new Error(`Sobol starts serve up to ${MOST_DIMENSIONS} variables.`);
  const directions = [new Array<number>(BITS).fill(1), ...joeKuo.rows.map(directionNumbers)];
  const state = Array.from({ length: dimensions }, () => Math.floor(random() * 2 ** BITS));
  for (let index = 1; ; index++) {
    yield state.map((bits) => bits / 2 ** BITS);
    const bit = 31 - Math.clz32(index & -index);
    for (const axis of state.keys()) state[axis] ^= directions[axis][bit] << (BITS - 1 - bit);
  }
}

/** The recurrence of Bratley and Fox (1988). */
function directionNumbers([polynomial, ...numbers]: number[]): number[] {
  const degree = numbers.length;
  for (let bit = degree; bit < BITS; bit++) {
    numbers[bit] = numbers[bit - degree];
    for (let back = 1; back <= degree; back++) {
      if ((polynomial >> (degree - back)) & 1) numbers[bit] ^= numbers[bit - back] << back;
    }
  }
  return numbers;
}
