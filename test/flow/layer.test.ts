import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { solveLayers } from '../../src-main/evaluation/xfoil/layer.ts';
import { Xfoil } from '../../src-main/evaluation/xfoil.ts';
import { nacaSection } from '../../src-shared/airfoil/naca.ts';
import { flowFeatures } from '../../src-shared/layer/layer.ts';
import { describeSurface } from '../../src-shared/layer/words.ts';

const { signal } = new AbortController();
const xfoil = new Xfoil({ cache: new Map() });
const AIR = { re: 2e5, reScaling: 'fixed', mach: 0, ncrit: 9, tripTop: 1, tripBottom: 1, flap: null };

async function solved(digits, flow) {
  const flowCase = { section: nacaSection(digits), flow: { ...AIR, ...flow } };
  const [point] = await xfoil.confirmedPoints([flowCase], signal);
  return { flowCase, point, layers: await xfoil.layers(flowCase, point, signal) };
}

test('a slow section has a laminar bubble in which it turns turbulent, and a trip ahead of it cures it', async () => {
  const { point, layers } = await solved({ m: 4, p: 4, t: 12 }, { given: 'alpha', value: 4 });
  const { upper, lower, frictionDrag, pressureDrag } = flowFeatures(layers[0]);
  expect(upper.bubbles).toHaveLength(1);
  const [{ from, to, laminar }] = upper.bubbles;
  expect(laminar).toBe(true);
  expect(upper.transition).toBeCloseTo(point.transitionTop, 2);
  expect([from, upper.transition, to].toSorted()).toEqual([from, upper.transition, to]);
  expect(describeSurface(lower)).toBe('laminar to the tail');
  expect(frictionDrag + pressureDrag).toBeCloseTo(point.cd, 4);
  expect(upper.drag).toBeGreaterThan(2 * lower.drag);
  // Squire and Young's formula at the tail gives about what XFOIL finds at the end of the wake.
  expect((layers[0].upper.wakeDrag + layers[0].lower.wakeDrag) / point.cd).toBeCloseTo(1, 1);
  expect(JSON.stringify(layers).length).toBeLessThan(5000);

  const tripped = await solved({ m: 4, p: 4, t: 12 }, { given: 'alpha', value: 4, tripTop: 0.1 });
  expect(flowFeatures(tripped.layers[0]).upper).toMatchObject({ bubbles: [], transition: 0.1 });
});

test('near the stall the turbulent layer separates ahead of the tail, and pressure makes most of the drag', async () => {
  const { layers } = await solved({ m: 4, p: 4, t: 15 }, { given: 'alpha', value: 14, re: 1e6 });
  const { upper, frictionDrag, pressureDrag } = flowFeatures(layers[0]);
  expect(describeSurface(upper)).toMatch(/turbulent separation at [5-8]\d % c$/);
  expect(pressureDrag).toBeGreaterThan(2 * frictionDrag);
});

test('a band under Re sqrt(CL) has layers from end to end, each with the drag of its sample', async () => {
  const flow = { given: 'cl', value: 0.6, band: { from: 0.4, to: 0.8 }, re: 3e5, reScaling: 'sqrt-cl' };
  const { point, layers } = await solved({ m: 2, p: 4, t: 10 }, flow);
  expect(layers).toHaveLength(5);
  for (const [place, { cl, cd }] of layers.entries()) {
    expect(cl).toBeCloseTo(point.samples[2 * place].cl, 1);
    expect(cd / point.samples[2 * place].cd).toBeCloseTo(1, 1);
  }
});

test('a band whose lowest lift cannot be reached from below has its layers from above', async () => {
  const flow = { given: 'cl', value: 0.8, band: { from: 0.6, to: 1 }, re: 5e4 };
  expect((await solved({ m: 5, p: 6, t: 7 }, flow)).layers.length).toBeGreaterThan(2);
});

test("a layer of another solution than the result's is never given", async () => {
  const { flowCase, point } = await solved({ m: 4, p: 4, t: 12 }, { given: 'alpha', value: 4 });
  expect(await xfoil.layers(flowCase, { ...point, cd: point.cd / 2 }, signal)).toEqual([]);
  expect(await xfoil.layers(flowCase, { ...point, cl: point.cl - 0.1 }, signal)).toEqual([]);
  const unconfirmed = { ...point, status: 'unconfirmed' };
  expect(await solveLayers(() => expect.unreachable(), flowCase, unconfirmed)).toEqual([]);
});

test('bubbles and separation cover just the nodes of reversed flow', async () => {
  const frictions = fc.array(fc.constantFrom(-0.002, -0.001, 0.001, 0.004), { minLength: 2, maxLength: 20 });
  const property = fc.property(frictions, (friction) => {
    const x = friction.map((_, node) => node / (friction.length - 1));
    const surface = { x, friction, shapeFactor: x, transition: 0.5, wakeDrag: 0.01 };
    const { bubbles, separation } = flowFeatures({
      cd: 0.02,
      cdp: 0.01,
      upper: surface,
      lower: surface,
    }).upper;
    const reversals = [...bubbles, separation ?? []].flat();
    const isCovered = (station) => reversals.some(({ from, to }) => from <= station && station <= to);
    expect(x.map(isCovered)).toEqual(friction.map((value) => value < 0));
    expect(separation !== null).toBe(friction.at(-1) < 0);
  });
  await fc.assert(property, { seed: 1 });
});
