import { memoize } from 'es-toolkit';
import type { Surfaces } from '../../../src-shared/airfoil/section.ts';
import { samplesOf } from '../../../src-shared/band.ts';
import { type Condition, reynoldsAt } from '../../../src-shared/flow.ts';
import { type Evaluated, evaluate, type MovingCase } from './evaluate.ts';
import type { Network } from './network.ts';
import { READINGS, type Reading } from './readings.ts';
import { shapeTerms } from './thin-airfoil.ts';

/** Keeps Re finite at zero lift when Re sqrt(CL) is held. */
const LEAST_LIFT = 0.01;
/** Where the stall is first looked for: an angle in degrees, and the lift that is usual there. */
const STALL_PROBE = { alpha: 11, cl: 1.3 };
/** In degrees from where that first look expects the stall. */
const AROUND_STALL = [0, -2, 2];

/** A search asks for the same few bands again and again. */
const valuesAlong = memoize((condition: Condition) => samplesOf(condition).map(({ value }) => value), {
  getCacheKey: ({ band }: Condition) => `${band?.from} ${band?.to}`,
});

function finiteReynolds(condition: Condition, cl: number): number {
  return reynoldsAt(condition, Math.max(cl, LEAST_LIFT)) ?? condition.re;
}

/** Turns conditions into cases for one shape. With directions, what follows from an earlier pass keeps its slopes. */
export class CaseMaker {
  readonly #network: Network;
  readonly #directions: readonly Surfaces[];
  readonly #surfaces: Surfaces;
  #unflapped: Float64Array | undefined;

  constructor(network: Network, surfaces: Surfaces, directions: readonly Surfaces[] = []) {
    this.#network = network;
    this.#surfaces = surfaces;
    this.#directions = directions;
  }

  /** Reads groups of cases, all in as few passes as they fit. */
  read<Value>(groups: MovingCase[][], read: (evaluated: Evaluated, group: number) => Value): Value[][] {
    const cases = groups.flat();
    const owners = groups.flatMap((group, index) => group.map(() => index));
    const values: Value[][] = groups.map(() => []);
    let next = 0;
    evaluate(this.#network, cases, this.#directions, (evaluated) => {
      const owner = owners[next++];
      values[owner].push(read(evaluated, owner));
    });
    return values;
  }

  /** A case for each of a condition's samples. */
  samples(condition: Condition): MovingCase[] {
    const { given, band, value, alphaOf, reScaling } = condition;
    const terms = this.#termsAt(condition);
    const values = band ? valuesAlong(condition) : [value];
    if (given === 'cl' && !alphaOf)
      return values.map((cl) => ({ terms, condition, given, value: cl, re: finiteReynolds(condition, cl) }));

    const atAngle = (alpha: number): MovingCase => ({
      terms,
      condition,
      given: 'alpha',
      value: alpha,
      re: condition.re,
    });
    const cases = alphaOf
      ? this.#next(this.samples(alphaOf), (leader) => this.#turned(atAngle(0), leader, READINGS.alpha))
      : values.map(atAngle);
    // Lift hardly depends on Re, so one more pass settles both.
    return reScaling === 'fixed' ? cases : this.#next(cases, (first) => this.#rescaled(first, READINGS.cl));
  }

  /** Cases around the angle at which a first look expects the stall. That angle comes first. */
  stall(condition: Condition): MovingCase[] {
    const re = finiteReynolds(condition, STALL_PROBE.cl);
    const probe: MovingCase = {
      terms: this.#termsAt(condition),
      condition,
      given: 'alpha',
      value: STALL_PROBE.alpha,
      re,
    };
    const [expected] = this.#next([probe], (first) =>
      this.#turned(
        condition.reScaling === 'fixed' ? probe : this.#rescaled(first, READINGS.clMax),
        first,
        READINGS.stallAlpha,
      ),
    );
    return AROUND_STALL.map((offset) => ({ ...expected, value: expected.value + offset }));
  }

  #termsAt({ flap }: Condition): Float64Array {
    if (flap) return shapeTerms(this.#surfaces, flap);
    this.#unflapped ??= shapeTerms(this.#surfaces, null);
    return this.#unflapped;
  }

  #next(cases: MovingCase[], make: (evaluated: Evaluated) => MovingCase): MovingCase[] {
    return evaluate(this.#network, cases, this.#directions, make);
  }

  #slopes(evaluated: Evaluated, reading: Reading): Float64Array | undefined {
    return this.#directions.length > 0 ? evaluated.slopes(reading) : undefined;
  }

  #turned(point: MovingCase, source: Evaluated, angle: Reading): MovingCase {
    return { ...point, value: angle(source, 0), alphaSlopes: this.#slopes(source, angle) };
  }

  #rescaled(source: Evaluated, lift: Reading): MovingCase {
    const cl = lift(source, 0);
    const slopes = cl > LEAST_LIFT ? this.#slopes(source, lift) : undefined;
    const re = finiteReynolds(source.point.condition, cl);
    return { ...source.point, re, logReSlopes: slopes?.map((slope) => -slope / (2 * cl)) };
  }
}
