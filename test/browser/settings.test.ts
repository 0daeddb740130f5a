import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { type App, startApp } from '../support/app.ts';
import { claudeForTest } from '../support/claude.ts';
import { type ClaudeStandIn, STAND_IN_KEY, startClaudeStandIn } from '../support/claude-stand-in.ts';
import { seriousFindings } from '../support/page.ts';
import { controlsOf } from '../support/served.ts';

let claude: ClaudeStandIn;
let app: App;
let page: Page;

beforeAll(async () => {
  claude = await startClaudeStandIn();
  app = await startApp({ ANTHROPIC_BASE_URL: claude.url, FOILWRIGHT_XFOIL: undefined });
  page = await app.openPage({ route: '/settings' });
});
afterAll(async () => {
  await claude.close();
  await app.stop();
});

const { button } = controlsOf(() => page);
const saved = async () => (await (await app.fetch('/api/settings')).json()).settings;

test('a key is checked against the service, and never comes back to the page', async () => {
  await page.getByText('There is no key').waitFor();
  await page.getByLabel('API key').fill(STAND_IN_KEY);
  await button('Save key').click();
  await page.getByText(`Connected to ${claude.url}, which offers 4 models.`).waitFor();
  await page.getByText('Using a key that is held only in memory').waitFor();
  expect(await page.getByLabel('API key').inputValue()).toBe('');
  expect(await page.content()).not.toContain(STAND_IN_KEY);
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain(STAND_IN_KEY);
});

test('a model is picked from the service, and a bad value cannot be saved', async () => {
  await page.getByRole('combobox', { name: 'Model' }).click();
  await page.getByRole('option', { name: 'claude-opus-5-6' }).click();
  await page.getByLabel('Timeout').fill('0');
  await page.getByText('Give 1 to 3600 seconds.').waitFor();
  expect(await button('Save changes').isDisabled()).toBe(true);
  expect(await seriousFindings(page)).toEqual([]);

  await page.getByLabel('Timeout').fill('30');
  await page.getByLabel('Spending cap').fill('2,5');
  await button('Save changes').click();
  await expect.poll(saved).toMatchObject({ model: 'claude-opus-5-6', timeoutSeconds: 30, spendingCap: 2.5 });
});

test("XFOIL's path is checked when it is saved", async () => {
  const verdict = page.getByRole('region', { name: 'XFOIL' }).getByRole('status');
  await verdict.getByText('solved the test case').waitFor();
  await page.getByLabel('Path to the program').fill(join(app.home, 'no-such-xfoil'));
  await button('Save and check').click();
  await expect.poll(() => verdict.innerText()).toContain('no-such-xfoil');
  expect(await verdict.innerText()).not.toContain('solved the test case');
  expect(await saved()).toMatchObject({ model: 'claude-opus-5-6' });
});

test('the theme outlives a reload, and the key can be removed', async () => {
  await page.getByText('Dark', { exact: true }).click();
  await page.reload();
  await button('Remove key').click();
  await page.getByText('There is no key').waitFor();
  expect(await page.locator('html').getAttribute('data-mantine-color-scheme')).toBe('dark');
});

test('a key that is pasted beside a new base URL goes there, and not to the address before', async () => {
  const gateway = await claudeForTest();
  const asked: string[] = [];
  const before = createServer((request, response) => {
    asked.push(String(request.url));
    response.end();
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void before.close());
  await once(before, 'listening');
  await page.getByLabel('Base URL').fill(`http://127.0.0.1:${before.address().port}`);
  await button('Save').click();
  await expect.poll(async () => (await saved()).baseUrl).toContain(before.address().port);

  await page.getByLabel('API key').fill(STAND_IN_KEY);
  await page.getByLabel('Base URL').fill(gateway.url);
  await button('Save key').click();
  await page.getByText(`Connected to ${gateway.url}`).waitFor();
  expect(asked).toEqual([]);
});
