import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { Matrix } from 'ml-matrix';
import { expect, it } from 'vitest';
import { assembleKernel } from '../../scripts/prior/kernel.ts';
import { Arena, KERNEL_FILE } from '../../src-main/optimizer/prior/matrix.ts';
import { PROBE_X, shapeTerms, TERM } from '../../src-main/optimizer/prior/thin-airfoil.ts';
import { STATIONS } from '../../src-shared/airfoil/section.ts';
import { randomStream } from '../../src-shared/random.ts';

it('gives the exact potential flow around an ellipse', () => {
  const thickness = 0.15;
  const upper = STATIONS.map((x) => thickness * Math.sqrt(x * (1 - x)));
  const terms = shapeTerms({ upper, lower: upper.map((y) => -y) }, null);
  for (const [probe, x] of PROBE_X.entries()) {
    expect(terms[TERM.source + probe]).toBeCloseTo(thickness, 3);
    expect(terms[TERM.slope + probe]).toBeCloseTo((thickness * (0.5 - x)) / Math.sqrt(1 - x), 2);
  }
});

it("gives thin-airfoil theory's load, lift and moment for a parabolic arc", () => {
  const arc = STATIONS.map((x) => 4 * 0.03 * x * (1 - x));
  const terms = shapeTerms({ upper: arc, lower: arc }, null);
  expect(terms[TERM.zeroLiftAngle]).toBeCloseTo(-2 * 0.03, 3);
  expect(terms[TERM.moment]).toBeCloseTo(-Math.PI * 0.03, 3);
  for (const [probe, x] of PROBE_X.entries())
    expect(terms[TERM.vortex + probe]).toBeCloseTo(8 * 0.03 * x * Math.sqrt(1 - x), 3);
});

it('ships the kernel that its source assembles to', async () => {
  expect(readFileSync(KERNEL_FILE).equals(await assembleKernel())).toBe(true);
});

it('multiplies as ml-matrix does', () => {
  const arena = new Arena();
  const size = fc.integer({ min: 1, max: 5 });
  const agrees = fc.property(size, size, size, fc.boolean(), (fours, inner, eights, isTransposed) => {
    const random = randomStream(fours, inner, eights);
    const draw = (rows: number, columns: number) => Matrix.rand(rows, columns, { random });
    const [onto, left, right] = [
      draw(4 * fours, 8 * eights),
      draw(4 * fours, inner + 1),
      draw(inner + 1, 8 * eights),
    ];
    const put = (of: Matrix) => arena.constant(of.rows, of.columns, (row, column) => of.get(row, column));
    const out = put(onto);
    arena.product(out, out, put(isTransposed ? left.transpose() : left), put(right), isTransposed);
    const found = Matrix.from1DArray(onto.rows, onto.columns, arena.entries(out));
    expect(found.sub(left.mmul(right).add(onto)).norm()).toBeLessThan(1e-4);
  });
  return fc.assert(agrees, { seed: 1 });
});
