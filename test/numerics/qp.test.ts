import { range, sum } from 'd3-array';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ELASTIC_PRICE, type QuadraticProgram, solveQp } from '../../src-shared/numerics/qp.ts';
import { addScaled, diagonal, dot, norm, times } from '../../src-shared/numerics/vector.ts';
import { gaussian, randomStream } from '../../src-shared/random.ts';

const vector = (...parts) => Float64Array.from(parts);

/** Constraints around a step that meets them all, unless `conflict` pushes them past it. Some repeat. */
function drawProgram({ seed, size, count }, conflict): QuadraticProgram {
  const random = randomStream(seed);
  const draw = () => Float64Array.from({ length: size }, () => gaussian(random));
  const roots = range(size).map(draw);
  const products = roots.flatMap((row) => roots.map((column) => dot(row, column)));
  const inside = draw().map(Math.tanh);
  const constraints = [];
  for (const index of range(count)) {
    const gradient = index % 7 === 6 ? constraints[index - 6].gradient.map((part) => -2 * part) : draw();
    const equality = index < size / 4;
    const room = equality || index % 5 === 0 ? 0 : random();
    constraints.push({ gradient, equality, value: room - dot(gradient, inside) - conflict * random() });
  }
  return {
    point: new Float64Array(size),
    hessian: addScaled(Float64Array.from(products), 0.01, diagonal(inside.map(() => 1))),
    gradient: draw().map((part) => 20 * part),
    constraints,
    box: { low: inside.map(() => -1), high: inside.map(() => 1) },
  };
}

/** For a convex program these conditions prove the optimum. Returns the constraints' values. */
function expectKkt(program: QuadraticProgram) {
  const { step, multipliers } = solveQp(program);
  const residual = addScaled(times(program.hessian, step), 1, program.gradient);
  const values = program.constraints.map(({ value, gradient, equality }, index) => {
    const [met, least] = [value + dot(gradient, step), equality ? -ELASTIC_PRICE : 0];
    addScaled(residual, -multipliers[index], gradient);
    expect(multipliers[index]).toBeGreaterThan(least - 1e-6);
    expect(multipliers[index]).toBeLessThan(ELASTIC_PRICE + 1e-6);
    if (met < -1e-6) expect(multipliers[index]).toBe(ELASTIC_PRICE);
    if (met > 1e-6) expect(multipliers[index]).toBe(least);
    return equality ? -Math.abs(met) : met;
  });
  const noise = 1e-8 * (norm(program.gradient) + sum(multipliers, Math.abs));
  for (const [axis, place] of step.entries()) {
    expect(Math.abs(place)).toBeLessThan(1 + 1e-7);
    if (place < 1 - 1e-7) expect(residual[axis]).toBeGreaterThan(-noise);
    if (place > -1 + 1e-7) expect(residual[axis]).toBeLessThan(noise);
  }
  return values;
}

describe('quadratic programs', () => {
  const sizes = fc.record({ seed: fc.nat(), size: fc.integer({ min: 1, max: 60 }), count: fc.nat(400) });
  const runs = { seed: 1, numRuns: 30 };

  it('meet the KKT conditions and every constraint, at degenerate corners too', async () => {
    const isMet = (value) => value > -1e-6;
    await fc.assert(
      fc.property(sizes, (drawn) => expectKkt(drawProgram(drawn, 0)).every(isMet)),
      runs,
    );
  });

  it('meet those of the elastic program where constraints conflict', async () => {
    await fc.assert(
      fc.property(sizes, (drawn) => void expectKkt(drawProgram(drawn, 2))),
      runs,
    );
  });

  it("solve Goldfarb and Idnani's example, with its multipliers", () => {
    const { step, multipliers } = solveQp({
      point: vector(0, 0),
      hessian: vector(4, -2, -2, 4),
      gradient: vector(6, 0),
      constraints: [
        { value: 0, gradient: vector(1, 0) },
        { value: 0, gradient: vector(0, 1) },
        { value: -2, gradient: vector(1, 1) },
      ],
    });
    expect([...step, ...multipliers]).toEqual([0.5, 1.5, 0, 0, 5].map((value) => expect.closeTo(value, 10)));
  });

  it('break only what the box or a steeper constraint forbids', () => {
    const { step, multipliers } = solveQp({
      point: vector(0, 0),
      hessian: diagonal([1, 1]),
      gradient: vector(0, 0),
      constraints: [
        { value: -5, gradient: vector(1, 0) },
        { value: -1, gradient: vector(0, 2) },
        { value: 0, gradient: vector(0, -1) },
        { value: -1, gradient: vector(0, 0) },
      ],
      box: { low: vector(-1, -1), high: vector(1, 1) },
    });
    expect([...step]).toEqual([expect.closeTo(1, 9), expect.closeTo(0.5, 9)]);
    expect(multipliers.map((force) => force === ELASTIC_PRICE)).toEqual([true, false, true, true]);
  });
});
