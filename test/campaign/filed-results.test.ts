import { expect, test } from 'vitest';
import { fold } from '../../src-shared/campaign/fold.ts';
import { openTestEngine } from '../support/engine.ts';

const POINTS = [
  { name: 'Fast', cl: 0.3, re: 5e5 },
  { name: 'Slow', cl: 0.9, re: 3e5, flap: { min: 2, max: 6 } },
];

async function measuredLog(points: object[], drags: number[]) {
  const engine = openTestEngine();
  const id = await engine.create({
    shape: { family: 'naca4', m: 2, p: 4, t: { min: 9, max: 14 }, flap: { hinge: 0.75 } },
    points,
    objective: 'min-drag',
    evaluator: 'manual',
    budget: { initial: 1, iterations: 0 },
  });
  const results = points.map(({ cl }, place) => ({
    status: 'confirmed',
    alpha: 2,
    cl,
    cd: drags[place],
    cm: -0.06,
  }));
  await engine.act(id, 'result', { subject: 0, points: results, vouched: true });
  return engine.services.library.read(id).entries;
}

/** The first design, had the campaign been created with its points changed so. */
function under(entries, change) {
  const copy = structuredClone(entries);
  copy[0].event.problem.points = change(copy[0].event.problem.points);
  return fold(copy).observations[0];
}

test('an outcome follows from the problem in force and the results at hand', async () => {
  const entries = await measuredLog(POINTS, [0.008, 0.014]);
  const added = under(entries, ([fast, slow]) => [{ ...fast, weight: 2 }, slow, fast]);
  expect(added.evaluation.points.map(({ cd }) => cd)).toEqual([0.008, 0.014, 0.008]);
  expect(added.outcome.objective).toBeCloseTo(0.0095, 12);
  expect(under(entries, ([fast]) => [fast]).outcome.objective).toBe(0.008);
  expect(under(entries, ([fast, slow]) => [{ ...fast, cm: { min: 0 } }, slow]).outcome.status).toBe(
    'infeasible',
  );
});

test.each([
  { re: 4e5 },
  { ncrit: 7 },
  { cl: 0.8 },
  { mach: 0.1 },
  { tripTop: 0.1 },
  { flap: 1 },
  { reScaling: 'sqrt-cl' },
])('no result stands for a flow with %o', async (other) => {
  const entries = await measuredLog(POINTS, [0.008, 0.014]);
  expect(under(entries, ([fast, slow]) => [fast, { ...slow, ...other }]).outcome).toMatchObject({
    status: 'failed',
    cause: 'At Slow: There is no result for this flow.',
  });
});

test('repeated measurements of one flow each keep their value', async () => {
  const repeated = { ...POINTS[1], flap: 3 };
  const entries = await measuredLog([repeated, { ...repeated, name: 'Again' }], [0.014, 0.015]);
  expect(fold(entries).observations[0].evaluation.points.map(({ cd }) => cd)).toEqual([0.014, 0.015]);
});
