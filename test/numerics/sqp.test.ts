import { maxIndex, range, sum } from 'd3-array';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { jacobian } from '../../src-shared/numerics/jacobian.ts';
import { minimize, type Program } from '../../src-shared/numerics/sqp.ts';
import { dot } from '../../src-shared/numerics/vector.ts';
import { gaussian, randomStream } from '../../src-shared/random.ts';

function solve({ cost, limits = () => [], start, low, high, equalities = 0 }) {
  const slopes = (read, point) => jacobian(read, point, read(point), () => 1e-8);
  const program: Program = {
    objective: (point) => ({ value: cost(point), gradient: () => slopes((near) => [cost(near)], point)[0] }),
    constraints: (point) => ({ values: limits(point), gradients: () => slopes(limits, point) }),
    kindOf: (index) => (index < equalities ? 'equality' : 'inequality'),
    box: low && { low: Float64Array.from(low), high: Float64Array.from(high) },
  };
  return minimize(program, Float64Array.from(start), { evaluations: 200, tolerance: 1e-11, allowance: 1e-7 });
}

const rosenbrock = ([a, b]) => 100 * (b - a * a) ** 2 + (1 - a) ** 2;
const squared = (point) => dot(point, point);

/** Hock and Schittkowski (1981), by their numbers, with their starts and optima. */
const KNOWN = {
  1: { cost: rosenbrock, start: [-2, 1], low: [-Infinity, -1.5], high: [Infinity, Infinity], least: 0 },
  6: {
    cost: ([a]) => (1 - a) ** 2,
    limits: ([a, b]) => [10 * (b - a * a)],
    equalities: 1,
    start: [-1.2, 1],
    least: 0,
  },
  10: {
    cost: ([a, b]) => a - b,
    limits: ([a, b]) => [1 - 3 * a * a + 2 * a * b - b * b],
    start: [-10, 10],
    least: -1,
  },
  15: { cost: rosenbrock, limits: ([a, b]) => [a * b - 1, a + b * b, 0.5 - a], start: [-2, 1], least: 306.5 },
  39: {
    cost: ([a]) => -a,
    limits: ([a, b, c, d]) => [b - a ** 3 - c * c, a * a - b - d * d],
    equalities: 2,
    start: [2, 2, 2, 2],
    least: -1,
  },
  // Its constraints' tangents conflict at the start.
  61: {
    cost: ([a, b, c]) => 4 * a * a + 2 * b * b + 2 * c * c - 33 * a + 16 * b - 24 * c,
    limits: ([a, b, c]) => [3 * a - 2 * b * b - 7, 4 * a - c * c - 11],
    equalities: 2,
    start: [0, 0, 0],
    least: -143.6461422,
  },
  71: {
    cost: ([a, b, c, d]) => a * d * (a + b + c) + c,
    limits: (x) => [squared(x) - 40, x[0] * x[1] * x[2] * x[3] - 25],
    equalities: 1,
    start: [1, 5, 5, 1],
    low: [1, 1, 1, 1],
    high: [5, 5, 5, 5],
    least: 17.0140173,
  },
  100: {
    cost: ([a, b, c, d, e, f, g]) =>
      (a - 10) ** 2 +
      5 * (b - 12) ** 2 +
      c ** 4 +
      3 * (d - 11) ** 2 +
      10 * e ** 6 +
      7 * f * f +
      g ** 4 -
      4 * f * g -
      10 * f -
      8 * g,
    limits: ([a, b, c, d, e, f, g]) => [
      127 - 2 * a * a - 3 * b ** 4 - c - 4 * d * d - 5 * e,
      282 - 7 * a - 3 * b - 10 * c * c - d + e,
      196 - 23 * a - b * b - 6 * f * f + 8 * g,
      -4 * a * a - b * b + 3 * a * b - 2 * c * c - 5 * f + 11 * g,
    ],
    start: [1, 2, 0, 4, 0, 1, 1],
    least: 680.6300573,
  },
};

describe('SQP', () => {
  it.each(Object.entries(KNOWN))('solves Hock and Schittkowski %s', (_, problem) => {
    const { value, violations } = solve(problem);
    expect(value).toBeCloseTo(problem.least, 4);
    expect(sum(violations)).toBeLessThan(1e-6);
  });

  it('prices a limit at what relaxing it gains', () => {
    const { value, multipliers } = solve(KNOWN[71]);
    const relaxed = solve({
      ...KNOWN[71],
      limits: (x) => KNOWN[71].limits(x).map((met, i) => met + 0.01 * i),
    });
    expect((value - relaxed.value) / 0.01).toBeCloseTo(multipliers[1], 2);
  });

  it('finds a planted optimum among hundreds of constraints, from far outside', async () => {
    const property = fc.property(fc.nat(), fc.integer({ min: 15, max: 60 }), (seed, size) => {
      const random = randomStream(seed);
      const draw = () => Float64Array.from({ length: size }, () => gaussian(random));
      // The first ten bind at the origin, each with a multiplier of 1.
      const normals = range(300).map(draw);
      const pull = draw().map((_, axis) => sum(normals.slice(0, 10), (normal) => normal[axis]));
      const { point, multipliers } = solve({
        cost: (x) => dot(pull, x) + sum(x, (part) => Math.cosh(part)),
        limits: (x) =>
          normals.map((normal, i) => dot(normal, x) + (i < 10 ? 0 : 0.1) - (i % 50 ? 0 : squared(x))),
        start: draw().map((part) => 3 * part),
        low: pull.map(() => -4),
        high: pull.map(() => 4),
      });
      expect(squared(point)).toBeLessThan(1e-8);
      expect(multipliers).toEqual(normals.map((_, i) => expect.closeTo(i < 10 ? 1 : 0, 2)));
    });
    await fc.assert(property, { seed: 1, numRuns: 5 });
  });

  it('ends at the least violation where no point is feasible', async () => {
    const property = fc.property(
      fc.integer({ min: -9, max: 9 }),
      fc.integer({ min: -9, max: 9 }),
      (...drawn) => {
        const start = drawn.slice(0, 2);
        const { point, violations } = solve({
          cost: ([, b]) => b,
          limits: (x) => [1 - squared(x), x[0] - 3],
          start,
        });
        expect([...point, ...violations]).toEqual([1, 0, 0, 2].map((value) => expect.closeTo(value, 3)));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });

  it('reaches the corner of a kinked constraint', () => {
    const program: Program = {
      objective: (x) => ({
        value: sum(x, (part) => (part - 3) ** 2),
        gradient: () => x.map((part) => 2 * (part - 3)),
      }),
      constraints: (x) => ({
        values: [1 - Math.max(...x)],
        gradients: () => [x.map((_, axis) => -Number(axis === maxIndex(x)))],
      }),
      kindOf: () => 'kinked',
    };
    const { point, multipliers } = minimize(program, Float64Array.of(0, 0.1, -2, 4, 0.5), {
      evaluations: 20,
      tolerance: 1e-11,
    });
    expect([...point, ...multipliers]).toEqual([1, 1, 1, 1, 1, 20].map((value) => expect.closeTo(value, 3)));
  });

  it('steps back from where the objective has no value', () => {
    expect(solve({ cost: ([a]) => 10 * a - Math.log(a), start: [2] }).point[0]).toBeCloseTo(0.1, 5);
  });
});
