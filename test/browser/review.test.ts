import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type App, startApp } from '../support/app.ts';
import { type ClaudeStandIn, startClaudeStandIn } from '../support/claude-stand-in.ts';
import { lookedUp } from '../support/engine.ts';
import { answer, controlsOf, create, post, settled } from '../support/served.ts';

let claude: ClaudeStandIn;
let app: App;
let page: Page;

beforeAll(async () => {
  claude = await startClaudeStandIn();
  app = await startApp(claude.env);
  page = await app.openPage();
});
afterAll(async () => {
  await claude.close();
  await app.stop();
});

const { button, field, goTo, panel } = controlsOf(() => page);
const camber = () => page.getByRole('group', { name: 'Camber (' });
const PROBLEM = lookedUp({ initial: 3, iterations: 3 });

async function open(method: object, change: object = {}): Promise<string> {
  const campaign = await create(app, { ...PROBLEM, ...change }, { init: 'random', ...method });
  await goTo('/');
  await button('Campaign actions').waitFor({ state: 'detached' });
  await goTo(`/campaigns/${campaign}`);
  return campaign;
}

test('a level that was left out stays out when the box is dragged', async () => {
  await open({ strategy: 'gp-only' });
  await camber().getByRole('button', { name: '2' }).click();
  const edge = await page.locator('[data-grip="max none"]').boundingBox();
  const box = await page.locator('[data-grip="both both"]').boundingBox();
  if (!edge || !box) throw new Error('The region has no box.');
  await page.mouse.move(edge.x + edge.width / 2, edge.y + edge.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + (4 * box.width) / 6, edge.y + edge.height / 2, { steps: 3 });
  await page.mouse.up();
  expect(await camber().getByRole('button', { pressed: true }).allTextContents()).toEqual(['1', '3', '4']);
});

test('Run on offers what is left of a longer budget', async () => {
  await open({ strategy: 'gp-only' });
  await button('Extend the budget…').dblclick();
  await page.getByLabel('Designs to add').fill('1k');
  await button('Extend').click();
  await panel('Iteration 1 of 1,003').waitFor();
  await button('Run on…').click();
  expect(await page.getByLabel('Iterations to run').inputValue()).toBe('1003');
});

test('a bound is read by its axis, and one that cannot be read holds the review', async () => {
  const shape = { ...PROBLEM.shape, m: { min: 1, max: 6 } };
  const campaign = await open({ strategy: 'gp-only' }, { shape, evaluator: 'xfoil' });
  await field('Camber to').fill('4.5x');
  await page.reload();
  await panel('Region').getByText('Camber: "4.5x" is not a number.').waitFor();
  expect(await button('Accept and evaluate').isDisabled()).toBe(true);
  await field('Camber to').fill('4,375');
  await field('Camber to').blur();
  expect(await field('Camber to').inputValue()).toBe('4.375');
  await button('Accept and evaluate').click();
  await panel('Iteration 2 of 3').waitFor();
  expect((await settled(app, campaign)).rounds[0].answer?.edit.region).toEqual({ m: { min: 1, max: 4.375 } });
});

test('a replayed review draws the region that was decided, and the keys work from the slider', async () => {
  const campaign = await open({ advisor: 'builtin' });
  await answer(app, campaign, { region: { m: { min: 1, max: 1 } } });
  await panel('Iteration 2 of 3').waitFor();
  await page.getByRole('slider', { name: 'Replay step' }).press('Home');
  for (const key of 'LLLLJ') await page.keyboard.press(key);
  await panel('Iteration 1 came up for review').waitFor();
  const box = panel('Landscape').locator('rect[class*=boxHalo]');
  expect(Number(await box.getAttribute('x'))).toBeCloseTo(0);
  expect(Number(await box.getAttribute('width'))).toBeLessThan(120);
  await page.keyboard.press('K');
  await button('Pause').waitFor();
});

test('an edit outlasts a corrected result, which is named as the cause', async () => {
  const change = { evaluator: 'manual', budget: { initial: 1, iterations: 3 } };
  const campaign = await open({ advisor: 'builtin' }, change);
  const { alpha } = (await settled(app, campaign)).pending[0].design;
  const enter = (cd: number) =>
    post(app, `/campaigns/${campaign}/result`, {
      subject: 0,
      points: [{ status: 'confirmed', alpha, cl: 1, cd, cm: -0.1 }],
    });
  await enter(0.011);
  await field('Hypothesis text').fill('Keep it thick.');
  await enter(0.012);
  await page.getByText('The results or the brief changed').waitFor();
  await button('Apply it here').click();
  expect(await field('Hypothesis text').inputValue()).toBe('Keep it thick.');
});

test('a double click drops one start, and does not stop the call that it began', async () => {
  await open({ advisor: 'claude', init: 'single' });
  await button('Drop start 1').dblclick({ delay: 50 });
  await button('Evaluate 2 starts').click();

  await field('Hypothesis text').fill('Go thin.');
  claude.fail('timeout');
  const asked: string[] = [];
  page.on('request', (request) => asked.push(request.url()));
  await button('Turn my text into a region').dblclick({ delay: 50 });
  await expect.poll(() => claude.requests.at(-1)?.purpose).toBe('region');
  expect(asked.filter((url) => url.endsWith('/stop'))).toEqual([]);
  await button(/Stop$/).click();
  await button('Turn my text into a region').waitFor();
});
