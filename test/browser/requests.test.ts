import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Route } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { reading } from '../api/measured.ts';
import { realXfoil, xfoilThat } from '../evaluation/support.ts';
import { type App, startApp } from '../support/app.ts';
import { claudeForTest } from '../support/claude.ts';
import { lookedUp } from '../support/engine.ts';
import { scratchFolder } from '../support/scratch.ts';
import { controlsOf, create, post } from '../support/served.ts';

let app: App;
beforeAll(async () => {
  app = await startApp();
});
afterAll(() => app.stop());

async function openReview() {
  const campaign = await create(app, lookedUp(), { strategy: 'gp-only', init: 'random' });
  const page = await app.openPage({ route: `/campaigns/${campaign}` });
  const camber = page.getByRole('group', { name: 'Camber (' });
  await camber.waitFor();
  const leaveOut = (name: string) => camber.getByRole('button', { name }).click();
  return { page, leaveOut, ...controlsOf(page) };
}

test('a review is edited and answered while the machine is offline', async () => {
  const { page, leaveOut, button, panel } = await openReview();
  await page.evaluate(() => dispatchEvent(new Event('offline')));
  await Promise.all([page.waitForResponse(/preview$/), leaveOut('2')]);
  await button('Accept and evaluate').click();
  await panel('Iteration 2 of 10').waitFor();
});

test('edits that are overtaken are never sent, and a refusal is not asked again', async () => {
  const { page, leaveOut, panel } = await openReview();
  const sent: Route[] = [];
  await page.route(/preview$/, (route) => void sent.push(route));
  for (const level of ['2', '3', '4']) await leaveOut(level);
  await sent[0].continue();
  await expect.poll(() => sent.length).toBe(2);
  expect(await panel('Shortlist').locator('[aria-busy=true]').count()).toBe(1);

  await sent[1].fulfill({ status: 409, json: { error: 'That review is closed.' } });
  await panel('Shortlist').getByText('That review is closed.').waitFor();
  await page.evaluate(() => {
    dispatchEvent(new Event('visibilitychange'));
    dispatchEvent(new Event('offline'));
    dispatchEvent(new Event('online'));
  });
  await panel('Region').locator('[aria-busy=false]').waitFor();
  expect(sent.map((route) => route.request().postDataJSON().edit.region.m.only)).toEqual([
    [1, 3, 4, 5, 6],
    [1, 5, 6],
  ]);
});

test('a question that is on its way cannot be sent again after a change of tab', async () => {
  const claude = await claudeForTest();
  await using app = await startApp(claude.env);
  const campaign = await create(app, lookedUp(), { strategy: 'gp-only', init: 'random' });
  const page = await app.openPage({ route: `/campaigns/${campaign}?tab=journal` });
  const { button, field, panel, tab } = controlsOf(page);
  const sent: Route[] = [];
  await page.route(/questions$/, (route) => void sent.push(route));
  await field('Question').fill('Why so thin?');
  await button('Ask').click();
  await tab('Steer');
  await tab('Journal');
  expect(await button('Ask').isDisabled()).toBe(true);
  expect(await field('Question').isEditable()).toBe(false);

  await sent[0].continue();
  await panel('Ask Claude').getByRole('listitem').waitFor();
  await expect.poll(() => field('Question').inputValue()).toBe('');
});

test.skipIf(process.platform === 'win32')(
  'pressures appear once an earlier result is confirmed',
  async () => {
    const gate = join(scratchFolder(), 'gate');
    const gated = xfoilThat(`until [ -e "${gate}" ]; do sleep 0.05; done; echo "$script" | "${realXfoil}"`);
    await using app = await startApp({ FOILWRIGHT_XFOIL: gated });
    const points = [{ alpha: 5, re: 1e6 }];
    const problem = { ...lookedUp({ initial: 1, iterations: 0 }), points, evaluator: 'xfoil' };
    const earlier = [{ design: { m: 2, p: 4, t: 12 }, points: reading(0.01, 'converged') }];
    const { campaign } = await post(app, '/campaigns', { problem, method: { strategy: 'gp-only' }, earlier });
    const page = await app.openPage({ route: `/campaigns/${campaign}` });
    const pressure = controlsOf(page).panel('Pressure');
    await pressure.getByText('No pressures are stored').waitFor();
    writeFileSync(gate, '');
    await pressure.getByRole('img', { name: /along the chord of Best/ }).waitFor();
  },
);
