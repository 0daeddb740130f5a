import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type App, startApp } from '../support/app.ts';
import { cutLabels } from '../support/cut-labels.ts';
import { lookedUp } from '../support/engine.ts';
import { answer, controlsOf, create, post } from '../support/served.ts';

const FLAPPED = {
  name: 'Two-metre glider, with flaps',
  shape: { family: 'cst', baseline: 'naca2409', flap: { hinge: 0.75 } },
  points: [
    { name: 'Speed', cl: 0.3, re: 6e5, flap: { min: -2, max: 0 } },
    { name: 'Thermalling', alpha: 3, re: 3e5, flap: 4 },
  ],
  objective: 'max-lift-to-drag',
  budget: { initial: 2, iterations: 3 },
};

let app: App;
let page: Page;
let flapped: string;
let benchmark: string;
const { button, panel, field, tab, goTo } = controlsOf(() => page);

beforeAll(async () => {
  app = await startApp();
  flapped = await create(app, FLAPPED);
  benchmark = await create(app, lookedUp(), { init: 'random' });
  await answer(app, benchmark, { region: { t: { min: 8, max: 12 } }, lock: true, hypothesis: 'Thin wins.' });
  page = await app.openPage({ viewport: { width: 1280, height: 720 } });
});
afterAll(() => app.stop());

/** Polled, since a plot takes its new size a moment after its panel does. */
const expectAllWhole = () => expect.poll(() => cutLabels(page)).toEqual([]);

test('no label is cut on the home screen, or in a comparison', async () => {
  await panel('Saved').getByText('camber, flap').waitFor();
  await expectAllWhole();
  await goTo(`/compare?ids=${flapped},${benchmark}`);
  await panel('Results and cost')
    .getByText(/beaten/)
    .waitFor();
  await expectAllWhole();
});

test('no label is cut at a review, or in the analysis', async () => {
  for (const campaign of [benchmark, flapped]) {
    await goTo(`/campaigns/${campaign}`);
    await panel('Landscape').getByRole('img', { name: 'through #' }).waitFor();
    await page.getByRole('radio', { checked: true }).waitFor();
    await expectAllWhole();
  }
  await tab('Analysis');
  await button('Save files').click();
  await field('Flap').selectOption({ index: 2 });
  await expectAllWhole();
});

test('a study’s plots name its methods in full', async () => {
  const methods = ['random', 'lhs'].map((init) => ({
    name: `Plain Gaussian process with starts by ${init}`,
    strategy: 'gp-only',
    init,
  }));
  const files = { 'study.yaml': JSON.stringify({ problem: 'paper-benchmark', repeats: 1, methods }) };
  const { study } = await post(app, '/studies', { files });
  await post(app, `/studies/${study}/start`);
  await goTo(`/studies/${study}`);
  await page.getByRole('figure', { name: 'Final S*, by method' }).getByText(/lhs$/).waitFor();
  await expectAllWhole();
});
