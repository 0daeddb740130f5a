import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { designSpace } from '../../src-shared/problem/space.ts';
import { type App, runCli, startApp } from '../support/app.ts';
import { cutLabels } from '../support/cut-labels.ts';
import { PINNED, saveSpentCampaign } from '../support/free-form.ts';
import { seriousFindings } from '../support/page.ts';
import { controlsOf, create, settled } from '../support/served.ts';

let app: App;
let page: Page;
let campaign: string;
const { button, field, goTo, panel } = controlsOf(() => page);
const options = () => panel('Options').getByRole('listitem');
const drawn = (title: string, kind: string) =>
  panel(title).locator(`svg[role=img] [data-kind^="${kind}"]`).first();

/** Does something, and gives the part of each axis that the landscape then asks for. */
async function frameAfter(act: () => Promise<unknown>, route = /slice$/) {
  const [request] = await Promise.all([page.waitForRequest(route), act()]);
  return request.postDataJSON().frame;
}
const width = ({ min, max }) => max - min;

beforeAll(async () => {
  app = await startApp();
  campaign = await create(app, { ...PINNED, budget: { initial: 2, iterations: 3 } }, { advisor: 'builtin' });
  page = await app.openPage({ viewport: { width: 1280, height: 720 } });
});
afterAll(() => app.stop());

test('the landscape leaves out a pinned axis, frames the region and the best, and is zoomed and panned', async () => {
  const framed = await frameAfter(() => goTo(`/campaigns/${campaign}`));
  expect(Object.keys(framed)).toEqual(['thicknessPosition', 'camber']);
  const { rounds, observations, best } = await settled(app, campaign);
  const space = designSpace(PINNED);
  const { camber } = space.measure(observations[best].design);
  const advised = rounds[0].advice.region.camber ?? { min: camber, max: camber };
  expect(framed.camber.min).toBeLessThanOrEqual(Math.min(camber, advised.min));
  expect(framed.camber.max).toBeGreaterThanOrEqual(Math.max(camber, advised.max));
  expect(width(framed.camber)).toBeLessThan(width(space.features.find(({ name }) => name === 'camber')));

  const closer = await frameAfter(() => button('Zoom in').click());
  expect(width(closer.camber)).toBeCloseTo(width(framed.camber) / 1.6);
  const raised = await frameAfter(() => page.keyboard.press('ArrowUp'));
  expect(raised.camber.min).toBeGreaterThan(closer.camber.min);
  expect(width(raised.camber)).toBeCloseTo(width(closer.camber));

  await panel('Landscape').locator('svg[role=img]').hover();
  const closest = await frameAfter(() => page.mouse.wheel(0, -2000));
  expect(width(closest.camber)).toBeLessThan(width(closer.camber) / 2);
  const dragged = await frameAfter(async () => {
    const { x, y, height } = await panel('Landscape').locator('svg[role=img]').boundingBox();
    await page.mouse.move(x + 200, y + height / 3);
    await page.mouse.down();
    await page.mouse.move(x + 300, y + height / 3);
    await page.mouse.up();
  });
  expect(dragged.thicknessPosition.min).toBeLessThan(closest.thicknessPosition.min);
  expect(await button('Reset the region').count()).toBe(0);
  expect(await frameAfter(() => button('Frame the region and the results').click())).toEqual(framed);
});

test('the best that can be reached is mapped coarsely first, and leaving it stops the fine map', async () => {
  await goTo(`/campaigns/${campaign}`);
  const [coarse] = await Promise.all([
    page.waitForResponse(/reachable$/),
    field('Layer').selectOption('reachable'),
  ]);
  const cells = (await coarse.json()).reachable.flat();
  expect(cells).toHaveLength(15);
  expect(Math.min(...cells.filter(Boolean))).toBeLessThan(1);
  await panel('Landscape')
    .getByRole('img', { name: /^Best reachable/ })
    .locator('[data-field] path')
    .first()
    .waitFor();
  const [stopped] = await Promise.all([
    page.waitForEvent('requestfailed'),
    field('Layer').selectOption('mean'),
  ]);
  expect(stopped.postDataJSON().cells).toEqual([11, 7]);
});

test('options are named and shown on a glance, the one picked is solved, and replay shows them as they were', async () => {
  await goTo(`/campaigns/${campaign}`);
  await options()
    .getByText(/CM|CLmax/)
    .first()
    .waitFor();
  const offered = await options().allTextContents();
  expect(offered.length).toBeGreaterThanOrEqual(3);
  expect(new Set(offered).size).toBe(offered.length);
  const inView = async (control) => {
    const { y, height } = await control.boundingBox();
    return y + height <= 720;
  };
  expect([await inView(options().nth(2)), await inView(button('Accept and evaluate'))]).toEqual([true, true]);
  await drawn('Section', 'Transition').waitFor();
  const next = await drawn('Drag polar', 'Next').getAttribute('d');
  expect(await drawn('Drag polar', 'Next').getAttribute('stroke-dasharray')).not.toBe('none');
  expect(await cutLabels(page)).toEqual([]);
  expect(await seriousFindings(page)).toEqual([]);

  await options().nth(2).hover();
  await drawn('Section', 'Option').waitFor();
  expect(await drawn('Drag polar', 'Option').getAttribute('d')).not.toBe(next);
  await panel('Section').hover();
  await drawn('Section', 'Next').waitFor();

  await options().getByRole('radio').first().focus();
  await page.keyboard.press('ArrowDown');
  const name = await options()
    .nth(1)
    .locator('[class*=name]')
    .evaluate((line) => line.firstChild.textContent);
  await page.keyboard.press('Control+Enter');
  await panel('Iteration 2 of 3').getByText('Accept and evaluate').waitFor();
  const row = await page.getByRole('listbox').getByRole('option').first().textContent();
  expect(row.replace('\n', ' ')).toContain(name.split(' (')[0]);
  expect(row).toMatch(/you, (from|[-+]?[\d.]+ % on) #[12]/);

  await panel('Section').hover();
  while (!(await panel('Iteration 1 came up for review').isVisible())) await button('Previous step').click();
  await expect
    .poll(async () => (await options().allTextContents()).map((text) => text.replace(' chosen', '')))
    .toEqual(offered);
  expect(await options().nth(1).textContent()).toContain('chosen');
  await drawn('Section', 'Next').waitFor();
});

test('a search that is spent says so, can be finished, and then extended', async () => {
  const spent = await saveSpentCampaign(app.home);
  await goTo(`/campaigns/${spent}`);
  await page.getByText('Further designs are unlikely to gain.').waitFor();
  await button('Finish now').click();
  await panel('What next').getByText('you finished it after 2 designs').waitFor();
  await button('Extend the budget…').click();
  await button('Extend').click();
  await panel('Iteration 1 of 10').getByText('Accept and evaluate').waitFor();
  expect(await button('Finish now').count()).toBe(0);
});

test('an unattended run spends its budget all the same, and says once that the search is spent', async () => {
  const spent = await saveSpentCampaign(app.home);
  const { stdout, stderr } = await runCli(['resume', spent, '--json'], { FOILWRIGHT_HOME: app.home });
  expect(JSON.parse(stdout)).toMatchObject({ status: 'finished', evaluations: 3 });
  expect(stderr.match(/unlikely to gain/g)).toHaveLength(1);
});
