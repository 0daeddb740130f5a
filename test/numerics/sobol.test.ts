import { range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { sobol } from '../../src-shared/numerics/sobol.ts';
import { randomStream } from '../../src-shared/random.ts';
import reference from './scipy-reference.json' with { type: 'json' };

describe('the Sobol sequence', () => {
  it("is SciPy's in all 100 dimensions, when it is not shifted", () => {
    const sequence = sobol(100, () => 0);
    const points = range(4096).map(() => sequence.next().value);
    for (const [index, point] of Object.entries(reference))
      expect(points[index].map((place) => 4096 * place).join(' ')).toBe(point);
  });

  it('refuses more dimensions than it has numbers for', () => {
    expect(() => sobol(101, () => 0).next()).toThrow('up to 100 variables');
  });

  it('puts one of its first 64 points in each 64th of every axis, and each cell of its first plane', () => {
    const sequence = sobol(40, randomStream(1));
    const points: number[][] = range(64).map(() => sequence.next().value);
    for (const axis of range(40))
      expect(new Set(points.map((point) => Math.floor(64 * point[axis]))).size).toBe(64);
    expect(new Set(points.map(([x, y]) => `${Math.floor(8 * x)},${Math.floor(8 * y)}`)).size).toBe(64);
  });
});
