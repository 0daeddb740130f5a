import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { bestOf } from '../../src-shared/campaign/best.ts';
import { type App, startApp } from '../support/app.ts';
import { lookedUp } from '../support/engine.ts';
import { controlsOf, create, settled } from '../support/served.ts';

let app: App;
let page: Page;

beforeAll(async () => {
  app = await startApp();
  page = await app.openPage({ viewport: { width: 1280, height: 720 } });
});
afterAll(() => app.stop());

const { button, field, goTo, panel, tab } = controlsOf(() => page);
const changes = () => page.getByRole('list', { name: 'Changes to the brief' });

async function open(problem: object): Promise<string> {
  const campaign = await create(app, problem, { init: 'random' });
  await goTo(`/campaigns/${campaign}`);
  return campaign;
}

test('greatest lift is limited at a review, and replay shows the brief without it', async () => {
  const campaign = await open({
    shape: { family: 'cst', baseline: 'naca2412', order: 4 },
    points: [
      { name: 'Cruise', cl: 0.4, re: 1e6, cm: { min: -0.08 } },
      { name: 'Climb', cl: 0.8, re: 1e6 },
    ],
    objective: 'min-drag',
    constraints: { thickness: { min: 0.1 } },
    budget: { initial: 2, iterations: 3 },
  });
  await tab('Brief');
  await button('Add a limit').click();
  await page.getByRole('menuitem', { name: 'Greatest lift' }).click();
  await field('Point for CLmax').selectOption('Climb');
  expect(await changes().textContent()).toBe("CLmax at Climb:  at least the baseline's");
  expect(await button('Accept and evaluate').isDisabled()).toBe(true);
  await field('CLmax at Climb at least').fill('1.2');
  await field('CLmax at Climb at least').press('Enter');
  await changes().waitFor({ state: 'detached' });

  const state = await settled(app, campaign);
  expect([state.problem.points[1].clMax, state.status, state.remaining]).toEqual([{ min: 1.2 }, 'review', 3]);
  expect(state.observations.map(({ evaluation }) => evaluation.points[1].clMax > 0)).toEqual([true, true]);

  await page.getByRole('slider', { name: /replay/i }).press('Home');
  await button('Back to now').waitFor();
  expect(await field('Thickness at least').inputValue()).toBe('10');
  expect(await field('CLmax at Climb at least').count()).toBe(0);
});

test('the full form shows the difference first, and takes a finished campaign on', async () => {
  const campaign = await open(lookedUp({ initial: 8, iterations: 0 }));
  await panel('Brief').getByRole('link', { name: 'Change the brief…' }).click();
  expect(await button('Change the brief').isDisabled()).toBe(true);
  await field('Thickness at least').fill('15');
  await changes().getByText('at least 15 % c').waitFor();
  expect((await settled(app, campaign)).briefs).toHaveLength(1);
  await button('Change the brief').click();
  await button('Accept and evaluate').waitFor();
  const state = await settled(app, campaign);
  expect([bestOf(state).design.t >= 15, state.remaining]).toEqual([true, 10]);
});

test('a lock holds what the expert set, and a pick outside it is pointed out', async () => {
  const campaign = await open(lookedUp({ initial: 8, iterations: 3 }));
  await page.getByRole('switch', { name: 'Lock' }).press('Space');
  await page.getByText('set a bound to lock it').waitFor();
  await page
    .getByRole('group', { name: 'Thickness (' })
    .getByRole('button', { name: '18' })
    .click({ modifiers: ['Shift'] });
  await button('Accept and evaluate').click();
  await page.getByText('Iteration 2 of').waitFor();
  const state = await settled(app, campaign);
  expect([Object.keys(state.lock), bestOf(state).design.t]).toEqual([['t'], 18]);

  await button(/Type a design/).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel(/^Thickness/).fill('9');
  await dialog.getByLabel(/^Thickness/).press('Enter');
  await page.getByText('Your pick lies outside your region: thickness is 9 % c, not 18 % c').waitFor();
});
