import { csvParse } from 'd3-dsv';
import { expect, test } from 'vitest';
import { outcomeInWords } from '../../src-main/cli/outcome.ts';
import { bundledPrior } from '../../src-main/optimizer/prior/bundled.ts';
import { bestOf } from '../../src-shared/campaign/best.ts';
import { domainContext } from '../../src-shared/campaign/context.ts';
import { historyCsv } from '../../src-shared/formats/history-csv.ts';
import { readCampaignResults } from '../../src-shared/formats/results-csv.ts';
import { blankSheet } from '../../src-shared/formats/results-sheet.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { startApp } from '../support/app.ts';
import { engineWithClaude, openTestEngine } from '../support/engine.ts';
import { controlsOf } from '../support/served.ts';

const HYDROFOIL = {
  shape: { family: 'naca4', m: { min: 0, max: 5 }, p: 4, t: { min: 6, max: 16 } },
  points: [{ cl: 0.5, re: 2e6 }],
  objective: 'min-drag',
  budget: { initial: 3, iterations: 5 },
};
const limited = (min: number) => ({ ...HYDROFOIL, points: [{ ...HYDROFOIL.points[0], cpMin: { min } }] });
const finish = async (engine, problem, method = {}) => {
  const id = await engine.create(problem, method);
  return [id, await engine.act(id, 'resume', { unattended: 99 })];
};

test('as an objective it flattens the suction peak, which the prior foresees', async () => {
  const engine = openTestEngine();
  const [id, state] = await finish(engine, { ...HYDROFOIL, objective: 'max-cpMin' });
  const { index, design, outcome, evaluation } = bestOf(state);
  const { pressures } = await engine.call('GET', `/campaigns/${id}/pressures/${index}`);
  expect(evaluation.points[0].cpMin).toBe(Math.min(...pressures[0].cp));
  expect(outcome.objective).toBeGreaterThan(-0.66);

  const space = designSpace(state.problem);
  const [predicted] = bundledPrior().predict(space.surfaces(design), space.conditions(design));
  expect(predicted.cpMin).toBeCloseTo(outcome.objective, 1);
});

test('as a limit it sorts the designs, and reaches the tables, the report and Claude', async () => {
  const engine = await engineWithClaude();
  const [id, state] = await finish(engine, limited(-0.68), { advisor: 'claude' });
  expect(bestOf(state).outcome.margins).toMatchObject([{ label: 'Least Cp', side: 'min', bound: -0.68 }]);
  const solved = state.observations.filter(({ outcome }) => outcome.objective !== null);
  const statuses = solved.map(({ outcome }) => outcome.status);
  expect(statuses).toContain('infeasible');
  expect(statuses).toEqual(
    solved.map(({ evaluation }) => (evaluation.points[0].cpMin < -0.68 ? 'infeasible' : 'feasible')),
  );

  expect(outcomeInWords(id, state)).toContain(
    `Least Cp ${bestOf(state).evaluation.points[0].cpMin.toFixed(3)}`,
  );
  expect(Number(csvParse(historyCsv(state.problem, state.observations))[0].cpMin)).toBeLessThan(0);
  expect(await (await engine.request('GET', `/campaigns/${id}/report`)).text()).toMatch(/<th[^>]*>Least Cp</);
  expect(domainContext(state.problem)).toContain('Least Cp: at least -0.68');
  expect(JSON.stringify(engine.claude.requests.at(-1))).toMatch(/cm ?\| ?cpMin/);
});

test('a tunnel is asked for it, and a result without it is refused', async () => {
  const engine = openTestEngine();
  // Thick, so that its least Cp is far from the slip below.
  const shape = { family: 'naca4', m: 2, p: 4, t: { min: 14, max: 16 } };
  const id = await engine.create({ ...limited(-0.7), shape, evaluator: 'manual', budget: { initial: 1 } });
  const point = { status: 'confirmed', alpha: 2, cl: 0.5, cd: 0.006, cm: -0.05 };
  await expect(engine.act(id, 'result', { subject: 0, points: [point] })).rejects.toThrow(
    'gives no Least Cp',
  );

  const enter = (cpMin) => engine.act(id, 'result', { subject: 0, points: [{ ...point, cpMin }] });
  await expect(enter(0.9)).rejects.toThrow('Least Cp 0.9 is outside the range');
  await expect(enter(-0.05)).rejects.toThrow('Least Cp -0.05 is far from the predicted');

  const filled = blankSheet(engine.state(id)).replace(',,0.5,,,,', ',2,0.5,0.006,-0.05,-0.9,');
  const [row] = readCampaignResults(filled, engine.state(id));
  expect((await engine.act(id, 'result', row)).observations[0].outcome.status).toBe('infeasible');
});

test('the form offers it as a limit and as an objective, and Analysis gives it a column', async () => {
  await using app = await startApp();
  const page = await app.openPage({ route: '/new' });
  const { button, field, panel, tab } = controlsOf(page);
  await field('Objective').selectOption({ label: 'Least pressure coefficient, as high as can be' });
  await panel('Operating points').getByRole('button', { name: 'Other limit' }).click();
  await page.getByRole('menuitem', { name: 'Least pressure coefficient' }).click();
  await field('At').selectOption('cl');
  await field('Least Cp at least').fill('-1,5');
  await button('Start campaign').click();
  await button('Accept and evaluate').waitFor();
  await tab('Analysis');
  await panel('Operating points').getByRole('columnheader', { name: 'Least Cp' }).waitFor();
  await panel('Limits')
    .getByRole('row', { name: /Least Cp ≥ -1\.50/ })
    .waitFor();
});
