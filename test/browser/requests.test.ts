import type { Route } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type App, startApp } from '../support/app.ts';
import { lookedUp } from '../support/engine.ts';
import { controlsOf, create } from '../support/served.ts';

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
