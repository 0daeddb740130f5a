import * as fc from 'fast-check';
import { Matrix } from 'ml-matrix';
import { expect, it } from 'vitest';
import { TEXTBOOK } from '../../scripts/prior/tune.ts';
import { marchLayer } from '../../src-main/optimizer/prior/boundary-layer.ts';
import { closureOf } from '../../src-main/optimizer/prior/closure.ts';
import { multiply } from '../../src-main/optimizer/prior/multiply.ts';
import { outerFlow, PROBE_COUNT, PROBE_X } from '../../src-main/optimizer/prior/outer-flow.ts';
import { STATIONS } from '../../src-shared/airfoil/section.ts';
import { randomStream } from '../../src-shared/random.ts';

it('gives the exact potential flow around an ellipse', () => {
  const thickness = 0.15;
  const upper = STATIONS.map((x) => thickness * Math.sqrt(x * (1 - x)));
  const flow = outerFlow({ upper, lower: upper.map((y) => -y) }, null);
  for (const [probe, x] of PROBE_X.entries()) {
    const slope = (thickness * (0.5 - x)) / Math.sqrt(x * (1 - x));
    expect(flow.upper.level[probe]).toBeCloseTo((1 + thickness) / Math.hypot(1, slope), 2);
  }
});

it("gives thin-airfoil theory's lift and moment for a parabolic arc", () => {
  const arc = STATIONS.map((x) => 4 * 0.03 * x * (1 - x));
  const flow = outerFlow({ upper: arc, lower: arc }, null);
  expect(flow.zeroLiftAngle).toBeCloseTo(-2 * 0.03, 3);
  expect(flow.moment).toBeCloseTo(-Math.PI * 0.03, 3);
});

it("gives a flat plate's laminar and turbulent drag", () => {
  const speeds = new Float64Array(PROBE_COUNT).fill(1);
  const arc = PROBE_X.map((x, probe) => x - (PROBE_X[probe - 1] ?? 0));
  expect(marchLayer(speeds, arc, 1e5, 9, 1, closureOf(TEXTBOOK)).drag / (1.328 / Math.sqrt(1e5))).toBeCloseTo(
    1,
    1,
  );
  expect(marchLayer(speeds, arc, 1e7, 9, 0, closureOf(TEXTBOOK)).drag / (0.455 / 7 ** 2.58)).toBeCloseTo(
    1,
    1,
  );
});

it('multiplies as ml-matrix does', () => {
  const size = fc.integer({ min: 1, max: 10 });
  const agrees = fc.property(size, size, size, (count, inputs, blocks) => {
    const random = randomStream(count, inputs, blocks);
    const outputs = 4 * blocks;
    const [rows, weights] = [count, outputs].map((height) => Matrix.rand(height, inputs, { random }));
    const out = new Float64Array(count * outputs);
    const values = new Float64Array(weights.to1DArray());
    multiply(new Float64Array(rows.to1DArray()), count, { values, inputs, outputs }, out);
    expect(Matrix.from1DArray(count, outputs, out).sub(rows.mmul(weights.transpose())).norm()).toBeLessThan(
      1e-12,
    );
  });
  return fc.assert(agrees, { seed: 1 });
});
