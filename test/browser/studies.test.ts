import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { SMALL_PROBLEM } from '../study/support.ts';
import { type App, runCli, startApp } from '../support/app.ts';
import { type ClaudeStandIn, startClaudeStandIn } from '../support/claude-stand-in.ts';
import { pickFile, savedFile, seriousFindings } from '../support/page.ts';
import { scratchFolder } from '../support/scratch.ts';
import { controlsOf, post } from '../support/served.ts';

const MARKUP = `<img src=x onerror=alert(1)> "a" 'b'`;

let claude: ClaudeStandIn;
let app: App;
beforeAll(async () => {
  claude = await startClaudeStandIn();
  app = await startApp(claude.env);
});
afterAll(async () => {
  await app.stop();
  await claude.close();
});

/** Opens a report as a page of its own, and checks what every report must hold to. */
async function openReport(html: string): Promise<Page> {
  const page = await app.openPage();
  await page.goto('about:blank');
  await page.setContent(html);
  expect(await page.locator('img, script').count()).toBe(0);
  expect(await page.locator('meta[http-equiv]').getAttribute('content')).toContain("default-src 'none'");
  await page.evaluate(axe.source);
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() =>
      (window as unknown as { axe: typeof axe }).axe.run({ resultTypes: ['violations'] }),
    );
    expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);
  }
  return page;
}

test('a study is opened, agreed to, stopped, resumed after a restart, downloaded and deleted', async () => {
  const page = await app.openPage({ route: '/studies' });
  const { button } = controlsOf(page);
  await button('Open The whole paper').waitFor();
  await pickFile(button('Open a study file…'), 'bad.yaml', 'problem: glider\nmethods: [{nam: A}]');
  await page.getByText(/bad\.yaml, line 2/).waitFor();
  await button('Dismiss').click();
  const methods = [
    { name: MARKUP, strategy: 'gp-only' },
    { name: 'Cycle', strategy: 'cycle-3' },
  ];
  await pickFile(
    button('Open a study file…'),
    'Mine.yaml',
    `${SMALL_PROBLEM}repeats: 3\nmethods: ${JSON.stringify(methods)}`,
  );

  await button('Run…').click();
  await page.getByRole('dialog').getByText('36 calls').waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  expect(claude.requests).toHaveLength(0);
  claude.fail('timeout', { purpose: 'predict' });
  await button('Spend up to $1.00').click();
  await page.getByRole('cell', { name: '3 of 6' }).waitFor();
  await button('Stop').click();
  await button('Resume…').waitFor();

  claude.recover();
  await app.restart();
  await button('Resume…').click();
  await button(/^Spend up to/).click();
  await page.getByText('Finished', { exact: true }).waitFor();
  await page.getByRole('cell', { name: 'claude-sonnet-5-6' }).waitFor();
  expect(await page.locator('.report img').count()).toBe(0);
  expect(await seriousFindings(page)).toEqual([]);

  await button('Download').click();
  const report = await savedFile(page.getByRole('menuitem', { name: 'Report (HTML)' }));
  expect(report.name).toBe('Mine.report.html');
  expect(await (await openReport(report.text)).getByRole('rowheader').first().textContent()).toBe(MARKUP);

  await page.getByRole('link', { name: 'Studies' }).click();
  await page.getByText('6 of 6 runs').waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await page.getByRole('link', { name: 'Mine' }).click();
  await button('Delete this study').click();
  await button('Delete').click();
  await page.getByText('No studies yet').waitFor();
});

test('the API spends nothing without a cap', async () => {
  const { study } = await (await app.post('/studies', { bundled: 'paper-surrogates' })).json();
  expect(await (await app.post(`/studies/${study}/start`)).json()).toEqual({
    error: expect.stringContaining('may spend'),
  });
});

test("a campaign's report draws its figures, and keeps names and notes as text", async () => {
  const env = { FOILWRIGHT_HOME: app.home };
  const run = await runCli(
    ['run', 'paper-benchmark', '--iterations', '1', '--initial', '2', '--name', MARKUP, '--json'],
    env,
  );
  const { campaign } = JSON.parse(run.stdout);
  const note = `${MARKUP}\n</div>=cmd()`;
  await post(app, `/campaigns/${campaign}/notes`, { text: note, design: 0 });
  const file = join(scratchFolder(), 'report.html');
  await runCli(['report', campaign, '--out', file], env);
  const html = readFileSync(file, 'utf8');
  expect(await (await app.fetch(`/api/campaigns/${campaign}/report`)).text()).toBe(html);

  const page = await openReport(html);
  expect(await page.title()).toBe(MARKUP);
  expect(await page.locator('article .prose').first().textContent()).toBe(note);
  for (const name of [
    'The outline of the best design',
    'Pressure coefficient along the chord',
    'Lift against drag',
    'Best L/D against evaluations',
  ]) {
    expect(await page.getByRole('img', { name }).count()).toBe(1);
  }
});
