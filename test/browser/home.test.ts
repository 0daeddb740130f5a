import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type App, checkout, startApp } from '../support/app.ts';
import { dropFiles, savedFile, seriousFindings } from '../support/page.ts';

const HOSTILE_NAME = '<img src=x onerror=alert(1)> "wing"';

let app: App;
let page: Page;

beforeAll(async () => {
  app = await startApp({ FOILWRIGHT_XFOIL: join(checkout, 'no-such-xfoil') });
  page = await app.openPage({ viewport: { width: 1280, height: 720 } });
});
afterAll(() => app.stop());

const rows = () => page.getByRole('table', { name: 'Saved campaigns' }).getByRole('link');

async function menuItem(campaign: string, item: string) {
  await page
    .getByRole('button', { name: `Actions for ${campaign}` })
    .first()
    .click();
  return page.getByRole('menuitem', { name: item });
}

test('a first visit says what to do, and that XFOIL is missing', async () => {
  await page.getByText('No campaigns yet').waitFor();
  await page.getByText('XFOIL is not available').waitFor();
  await page.getByRole('alert').getByText('The Paper benchmark example works without it').waitFor();
  await expect.poll(() => page.getByRole('article').count()).toBe(7);
  expect(await seriousFindings(page)).toEqual([]);
});

test('one click starts an example, which is then listed with its best design', async () => {
  await page.getByRole('button', { name: 'Start Paper benchmark' }).click();
  await page.waitForURL(/#\/campaigns\/.+/);
  await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'Campaigns' }).click();
  const row = page.getByRole('row', { name: /Paper benchmark/ });
  await row.getByText('Needs review').waitFor();
  expect(await row.innerText()).toMatch(/5 of 15\s+L\/D \d+\.\d+\s+NACA \d{4}/);
});

test('a campaign is exported, renamed, and imported again by a drop', async () => {
  const exported = await savedFile(await menuItem('Paper benchmark', 'Export'));
  expect(exported.name).toBe('Paper-benchmark.foilwright');
  await (await menuItem('Paper benchmark', 'Rename')).click();
  await page.getByRole('textbox', { name: 'Name' }).fill(HOSTILE_NAME);
  await page.keyboard.press('Enter');
  await expect.poll(() => rows().allInnerTexts()).toEqual([HOSTILE_NAME]);

  await dropFiles(page, { 'notes.txt': 'not a campaign', [exported.name]: exported.text });
  await page.getByText('notes.txt was not imported').waitFor();
  await expect
    .poll(async () => (await rows().allInnerTexts()).sort())
    .toEqual([HOSTILE_NAME, 'Paper benchmark']);
  expect(await seriousFindings(page)).toEqual([]);
});

test('search narrows the list, and a deletion can be undone', async () => {
  await page.getByRole('searchbox').fill('PAPER review');
  await expect.poll(() => rows().allInnerTexts()).toEqual(['Paper benchmark']);
  await (await menuItem('Paper benchmark', 'Delete')).click();
  await page.getByText('No campaign matches').waitFor();
  await page.getByRole('button', { name: 'Undo' }).click();
  await page.getByRole('searchbox').fill('');
  await expect.poll(() => rows().count()).toBe(2);
});

test('the search outlasts a visit to a campaign, and a refresh that fails', async () => {
  await page.getByRole('searchbox').fill('wing');
  await page.getByText('1 of 2 campaigns').waitFor();
  await rows().click();
  await page.getByRole('tab', { name: 'Journal' }).waitFor();
  await page.goBack();
  await expect.poll(() => rows().allInnerTexts()).toEqual([HOSTILE_NAME]);

  await page.route('**/api/campaigns', (route) => route.abort());
  await page.getByText('This list may be out of date').waitFor();
  expect(await rows().allInnerTexts()).toEqual([HOSTILE_NAME]);
  await page.unrouteAll();
  await page.evaluate(() => dispatchEvent(new Event('focus')));
  await page.getByText('This list may be out of date').waitFor({ state: 'hidden' });
  expect(await page.getByRole('searchbox').inputValue()).toBe('wing');
  await page.getByRole('searchbox').fill('');
});

test('a deleted campaign is restored from the bin, long after its notification has gone', async () => {
  await (await menuItem(HOSTILE_NAME, 'Delete')).click();
  await expect.poll(() => rows().count()).toBe(1);
  await page.reload();
  await page.getByRole('button', { name: 'Bin', exact: true }).click();
  const bin = page.getByRole('dialog', { name: 'Bin' });
  expect(await bin.getByRole('listitem').innerText()).toMatch(/"wing"\s+5 designs · L\/D .* · kept until /);
  expect(await seriousFindings(page)).toEqual([]);
  await bin.getByRole('button', { name: `Restore ${HOSTILE_NAME}` }).click();
  await bin.getByText('The bin is empty').waitFor();
  await bin.getByRole('button', { name: 'Close' }).click();
  await expect.poll(() => rows().count()).toBe(2);
});

test('two selected campaigns can be compared', async () => {
  const compare = page.getByRole('button', { name: 'Compare' });
  await page.getByRole('checkbox').first().check();
  expect(await compare.isDisabled()).toBe(true);
  await page.getByRole('checkbox').last().check();
  await compare.click();
  expect(page.url()).toMatch(/#\/compare\?ids=[^,]+,[^,]+$/);
  await page.getByText('Results and cost').waitFor();
  await page.goBack();
  await page.getByText('2 selected').waitFor();
});
