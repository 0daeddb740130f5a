import { chunk } from 'es-toolkit';
import type { Surfaces } from '../../../src-shared/airfoil/section.ts';
import { addScaled } from '../../../src-shared/numerics/vector.ts';
import { ANGLE_UNIT, type Case, INPUT, isInRange, LOG_RE_UNIT } from './inputs.ts';
import { columnsOf, gradientOf } from './matrix.ts';
import type { Network, Pass } from './network.ts';
import type { Place, Reading } from './readings.ts';
import { RADIANS_PER_DEGREE, shapeTerms, TERM, TERM_COUNT } from './thin-airfoil.ts';

/** More would not stay in the processor's cache. */
const CASES_A_PASS = 20;

/** A case whose angle or Reynolds number may itself move with the shape: these are their slopes. */
export interface MovingCase extends Case {
  alphaSlopes?: Float64Array;
  logReSlopes?: Float64Array;
}

/** One case's part of a pass. It must be read before the next pass. */
export interface Evaluated extends Place {
  point: MovingCase;
  /** Along each direction. The first case to ask for a reading pays for one backward pass, which serves all. */
  slopes(reading: Reading): Float64Array;
}

/** How the shape's terms change along some directions, with a row for each term. */
interface Tangents {
  count: number;
  /** Of one surface's directions, padded for the kernel. The upper surface's columns come first. */
  width: number;
  terms: Float32Array;
}

const tangentCache = new WeakMap<readonly Surfaces[], Tangents>();

/** The terms are linear in the heights, so a direction's own terms are their slopes, with any flap. */
function tangentsOf(directions: readonly Surfaces[]): Tangents {
  const known = tangentCache.get(directions);
  if (known) return known;
  const width = 4 * Math.max(1, Math.ceil(directions.length / 4));
  const tangents = { count: directions.length, width, terms: new Float32Array(TERM_COUNT * 2 * width) };
  for (const [direction, heights] of directions.entries())
    for (const [index, slope] of shapeTerms(heights, null).entries())
      tangents.terms[(index % TERM_COUNT) * 2 * width + (index < TERM_COUNT ? 0 : width) + direction] = slope;
  tangentCache.set(directions, tangents);
  return tangents;
}

/** Returns a function that gives a reading's slopes at every case of the pass. */
function differentiator(
  pass: Pass,
  cases: MovingCase[],
  { count, width, terms }: Tangents,
): (reading: Reading) => Float64Array[] {
  const { tape, inputs } = pass;
  const { values, gradients } = tape.arena;
  const tangents = tape.arena.allocate(TERM_COUNT, 2 * width);
  tape.arena.entries(tangents).set(terms);
  const [zeros, products] = [tape.arena.row(new Float32Array(2 * width)), tape.blank(2 * width)];
  const ofZeroLift = Float64Array.from(terms.subarray(TERM.zeroLiftAngle * 2 * width).subarray(0, count));

  const slopesAt = (
    { given, value, re, alphaSlopes, logReSlopes }: MovingCase,
    index: number,
  ): Float64Array => {
    const slopes = new Float64Array(count);
    const [upper, lower] = [products.at + 4 * index * width, products.at + (4 * index + 3) * width];
    for (let direction = 0; direction < count; direction++)
      slopes[direction] = values[upper + direction] + values[lower + direction];
    const byInput = (side: number, column: number): number =>
      gradients[inputs.at + (2 * index + side) * inputs.stride + column];
    const byAngle = (byInput(0, INPUT.angle) - byInput(1, INPUT.angle)) / ANGLE_UNIT;
    if (given === 'cl') addScaled(slopes, byAngle, ofZeroLift);
    if (alphaSlopes && isInRange('alpha', value))
      addScaled(slopes, byAngle * RADIANS_PER_DEGREE, alphaSlopes);
    if (logReSlopes && isInRange('logRe', Math.log(re)))
      addScaled(slopes, (byInput(0, INPUT.logRe) + byInput(1, INPUT.logRe)) / LOG_RE_UNIT, logReSlopes);
    return slopes;
  };
  return (reading) => {
    tape.backward(() => {
      for (const [index, point] of cases.entries()) reading({ pass, row: 2 * index, point }, 1);
    });
    tape.arena.product(products, zeros, gradientOf(columnsOf(inputs, 0, TERM_COUNT)), tangents);
    return cases.map(slopesAt);
  };
}

/** Passes the cases through the network in batches, and reads each. */
export function evaluate<Value>(
  network: Network,
  cases: MovingCase[],
  directions: readonly Surfaces[],
  read: (evaluated: Evaluated) => Value,
): Value[] {
  return chunk(cases, CASES_A_PASS).flatMap((batch) => {
    const pass = network.forward(batch);
    const found = new Map<Reading, Float64Array[]>();
    let differentiate: ReturnType<typeof differentiator> | undefined;
    const slopesOf = (reading: Reading): Float64Array[] => {
      differentiate ??= differentiator(pass, batch, tangentsOf(directions));
      const slopes = found.get(reading) ?? differentiate(reading);
      found.set(reading, slopes);
      return slopes;
    };
    return batch.map((point, index) =>
      read({ pass, row: 2 * index, point, slopes: (reading) => slopesOf(reading)[index] }),
    );
  });
}
