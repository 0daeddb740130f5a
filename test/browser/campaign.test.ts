import type { Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { fold } from '../../src-shared/campaign/fold.ts';
import { type App, startApp } from '../support/app.ts';
import { regionAround } from '../support/claude-replies.ts';
import { type ClaudeStandIn, startClaudeStandIn } from '../support/claude-stand-in.ts';
import { lookedUp } from '../support/engine.ts';
import { savedFile, seriousFindings } from '../support/page.ts';
import { controlsOf, post } from '../support/served.ts';

const MARKUP = '<img src=x onerror="window.ran = true">';

let claude: ClaudeStandIn;
let app: App;
let page: Page;

beforeAll(async () => {
  claude = await startClaudeStandIn();
  app = await startApp(claude.env);
  page = await app.openPage();
});
afterEach(() => {
  claude.recover();
  claude.replies = {};
});
afterAll(async () => {
  await claude.close();
  await app.stop();
});

const { button, panel } = controlsOf(() => page);
const level = (axis: string, name: string) =>
  page.getByRole('group', { name: axis }).getByRole('button', { name, exact: true });
const designs = () => page.getByRole('listbox').getByRole('option');
const campaignShown = () => page.url().match(/campaigns\/(\w+)/)?.[1];

async function open(method: object, change: object = {}) {
  const problem = { ...lookedUp({ initial: 3, iterations: 3 }), ...change };
  const { campaign } = await post(app, '/campaigns', { problem, method: { init: 'random', ...method } });
  await page.goto(`${app.address.origin}/#/campaigns/${campaign}`);
  return campaign;
}

async function logged(campaign = campaignShown()) {
  return fold((await (await app.fetch(`/api/campaigns/${campaign}`)).json()).entries);
}

async function review(iteration: number) {
  await page
    .getByRole('region', { name: `Iteration ${iteration} of` })
    .getByText('Accept and evaluate')
    .waitFor();
  await page.getByText('Needs review').waitFor();
}

async function runToEnd() {
  await button('Run on…').click();
  await button('Run').click();
  await panel('What next').waitFor();
}

test('an expert steers a campaign on live XFOIL, resumes it after a kill, finishes and replays it', async () => {
  await open({ advisor: 'claude', strategy: 'cycle-3' }, { evaluator: 'xfoil' });
  await review(1);
  await button('Accept and evaluate').click();
  await review(2);

  const text = 'The spar needs depth: stay at 14 %, "whatever" the drag.';
  await page.getByLabel('Hypothesis text').fill(text);
  await level('Thickness', '14').click({ modifiers: ['Shift'] });
  await expect
    .poll(async () => [
      ...new Set(
        (await panel('Shortlist').getByRole('rowheader').allTextContents()).map((name) => name.slice(7, 9)),
      ),
    ])
    .toEqual(['14']);
  await page.getByRole('img', { name: /^Pressure coefficient/ }).waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  expect(await page.locator('main').evaluate((main) => main.scrollHeight - main.clientHeight)).toBe(0);

  claude.fail('timeout', { purpose: 'update' });
  await page.keyboard.press('Control+Enter');
  await expect.poll(() => claude.requests.at(-1)?.purpose).toBe('update');
  await page.getByText('asking Claude for a hypothesis').waitFor();
  const steered = await logged();
  expect(steered.observations[4]).toMatchObject({ design: { t: 14 }, evaluation: { source: 'xfoil' } });
  expect(Object.keys(steered.rounds[1].answer?.edit ?? {})).toEqual(['hypothesis', 'region']);
  const told = claude.requests.filter(({ prompt }) => prompt.includes(text)).map(({ purpose }) => purpose);
  expect(new Set(told)).toEqual(new Set(['predict', 'update']));

  claude.recover();
  await app.restart({ signal: 'SIGKILL' });
  await button('Resume').click();
  await review(3);
  await runToEnd();
  const finished = await logged();
  await panel(`Best design, #${Number(finished.best) + 1}`).waitFor();

  const calls = claude.requests.length;
  await page.getByRole('slider', { name: 'Replay step' }).press('Home');
  await expect
    .poll(() =>
      designs()
        .filter({ has: page.locator('data') })
        .count(),
    )
    .toBe(1);
  for (let step = 0; step < 5; step++) await page.keyboard.press('ArrowRight');
  expect(await panel('Decision at iteration 2').textContent()).toContain('edited the hypothesis');
  expect(await panel('Hypothesis').textContent()).toContain(`Rewritten by the expert${text}`);
  expect(await designs().count()).toBe(4);
  expect(await seriousFindings(page)).toEqual([]);
  await button('Replay').click();
  await panel('What next').waitFor();
  expect([claude.requests.length, (await logged()).seq]).toEqual([calls, finished.seq]);
});

test('a draft outlasts a reload, and a review that another window answered first', async () => {
  const campaign = await open({ advisor: 'builtin' });
  await review(1);
  await page.getByText('not a language model').waitFor();
  await page.getByLabel('Hypothesis text').fill('Half a thou');
  await page.getByText('keeps your text but does not read it').waitFor();
  await level('Camber (', '1').click({ modifiers: ['Shift'] });
  await page.getByText('This region shuts out').waitFor();
  await page.reload();
  expect(await page.getByLabel('Hypothesis text').inputValue()).toBe('Half a thou');

  await post(app, `/campaigns/${campaign}/answer`, { review: (await logged()).rounds[0].review?.seq });
  await button('Apply it here').click();
  await page.getByRole('switch', { name: 'Lock' }).press('Space');
  await runToEnd();
  const { observations, rounds } = await logged();
  expect(rounds.map(({ answer }) => answer?.edit.hypothesis)).toEqual([undefined, 'Half a thou', undefined]);
  expect(observations.slice(4).map(({ design }) => design.m)).toEqual([1, 1]);
  expect(await designs().first().textContent()).toContain('looked up');
});

test('the region is resized and moved on the slice, and the true landscape waits to be asked for', async () => {
  await open({ strategy: 'gp-only' });
  await page.getByText(/3,2\d\d unseen designs/).waitFor();
  const box = await page.locator('[data-grip="both both"]').boundingBox();
  if (!box) throw new Error('The region has no box.');
  const drag = async (from: number, to: number) => {
    await page.mouse.move(box.x + (from * box.width) / 6, box.y + box.height / 2);
    await page.mouse.down();
    await page.mouse.move(box.x + (to * box.width) / 6, box.y + box.height / 2, { steps: 3 });
    await page.mouse.up();
  };
  const allowed = () =>
    page.getByRole('group', { name: 'Camber (' }).getByRole('button', { pressed: true }).allTextContents();
  await drag(6, 2);
  expect(await allowed()).toEqual(['1', '2']);
  await drag(1, 4);
  expect(await allowed()).toEqual(['4', '5']);
  await page.getByText(/1,07\d unseen designs/).waitFor();

  expect(await page.getByText('True L/D').count()).toBe(0);
  await button('Reveal the true landscape').click();
  await page.getByRole('img', { name: 'True L/D, looked up' }).waitFor();
});

test('a fork from a replayed step goes its own way with a typed design', async () => {
  const parent = await open({ advisor: 'builtin' });
  await runToEnd();
  await panel('Trail').getByRole('button', { name: /^2/ }).click();
  await button('Fork from here').click();
  await review(2);

  const before = await logged(parent);
  await button('Type a design…').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Thickness').fill('30');
  await dialog.getByText('outside 8 to 18').waitFor();
  await dialog.getByLabel('Thickness').fill('17');
  await page.keyboard.press('Enter');
  await button('Accept and evaluate').click();
  await review(3);

  const { observations } = await logged();
  expect(observations.slice(0, 4)).toEqual(before.observations.slice(0, 4));
  expect(observations[4]).toMatchObject({ chosenBy: 'expert', design: { t: 17 } });
  expect(await logged(parent)).toEqual(before);
});

test('each pause offers its way on: a failed advisor, the spending cap, and Stop', async () => {
  claude.fail(401);
  const campaign = await open({ advisor: 'claude' });
  await page.getByRole('alert').getByText('401').waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await button('Go on without Claude this time').click();
  await review(1);
  expect((await logged()).rounds[0]).toMatchObject({ withoutAdvisor: true, advice: { advisor: 'builtin' } });

  claude.recover();
  await post(app, `/campaigns/${campaign}/method`, { spendingCap: 0.0001 });
  await button('Accept and evaluate').click();
  await button('Raise the cap…').click();
  await page.getByLabel('Spending cap', { exact: true }).fill('2');
  claude.fail('timeout');
  await button('Save and go on').click();
  await page.getByText('of $2.00').waitFor();
  await button('Stop').click();
  claude.recover();
  await button('Resume').click();
  await review(2);
});

test('a locked region that runs out says so, and unlocking it goes on', async () => {
  const campaign = await open({ strategy: 'gp-only' });
  await review(1);
  const region = Object.fromEntries(
    Object.entries({ m: 2, p: 2, t: 10, alpha: 6 }).map(([name, value]) => [
      name,
      { min: value, max: value },
    ]),
  );
  await post(app, `/campaigns/${campaign}/answer`, {
    review: (await logged()).rounds[0].review?.seq,
    edit: { region, lock: true },
  });
  await page.getByText('No untried design is left here').waitFor();
  expect(await button('Accept and evaluate').isDisabled()).toBe(true);
  await page.getByRole('switch', { name: 'Lock' }).press('Space');
  await button('Accept and evaluate').click();
  await review(3);
});

test('a command is shown before it is allowed to run', async () => {
  const reply = JSON.stringify({ points: [{ alpha: 5, cl: 1, cd: 0.01, cm: 0 }] });
  await open({ advisor: 'builtin' }, { evaluator: { command: [process.execPath, '-p', `'${reply}'`] } });
  expect(await panel('Allow this program to run?').textContent()).toContain('"-p"');
  expect((await logged()).observations).toEqual([]);
  await button('Allow and run').click();
  await review(1);
});

test('proposed starts can be dropped, and markup from names and models stays text', async () => {
  claude.replies = {
    roles: () => ({ roles: { 'proposer-1': MARKUP, 'proposer-2': MARKUP, merger: MARKUP } }),
    update: ({ parameters }) => ({
      hypothesis: MARKUP,
      cites: [1],
      region: regionAround(parameters, undefined),
    }),
    region: ({ parameters }) => ({ region: { ...regionAround(parameters, undefined), t: [9] } }),
  };
  await open({ advisor: 'claude', init: 'diamond' }, { name: MARKUP });
  await panel('How the starts were proposed').getByText(MARKUP).first().waitFor();
  await button('Drop start 1').click();
  await button('Evaluate 2 starts').click();
  await review(1);
  expect(await designs().count()).toBe(2);
  expect(await page.getByLabel('Hypothesis text').inputValue()).toBe(MARKUP);

  await page.getByLabel('Hypothesis text').fill(`${MARKUP} Go thin.`);
  await button('Turn my text into a region').click();
  await expect
    .poll(() =>
      page.getByRole('group', { name: 'Thickness' }).getByRole('button', { pressed: true }).allTextContents(),
    )
    .toEqual(['9']);
  await runToEnd();
  expect(await page.getByRole('heading', { level: 1 }).textContent()).toBe(MARKUP);
  expect(await panel('Trail').textContent()).toContain(MARKUP);
  expect(await page.evaluate(() => ['ran' in window, document.querySelectorAll('main img').length])).toEqual([
    false,
    0,
  ]);
});

test('a free-form start says when it was changed to meet the limits, and an edited one can be repaired', async () => {
  const shape = { family: 'cst', baseline: 'naca2412' };
  const job = { shape, points: [{ cl: 0.5, re: 1e6 }], objective: 'min-drag', evaluator: 'xfoil' };
  await open(
    { advisor: 'claude', init: 'single' },
    { ...job, constraints: { thickness: { min: 0.118, max: 0.122 } }, budget: { initial: 3, iterations: 0 } },
  );
  await page
    .getByText(/^Changed from .* thick/)
    .first()
    .waitFor();

  await button('Edit start 1').click();
  await page.getByText('The shape’s own variables').click();
  await page.getByLabel('Upper weight 3').fill('0');
  await page.getByText(/breaks a limit.*Curvature reversals/).waitFor();
  await button('Take the nearest within the limits').click();
  await button('Use this design').click();
  await button('Evaluate 3 starts').click();
  await expect.poll(async () => (await logged()).observations[0]?.chosenBy).toBe('expert');
});

test('a baseline with no result asks for another problem, and offers no retry', async () => {
  const shape = { family: 'naca4', m: { min: 0, max: 4 }, p: 4, t: 12, baseline: 'naca0006' };
  await open(
    {},
    {
      shape,
      points: [{ cl: 2.2, cm: { min: 'baseline' }, re: 1e6 }],
      objective: 'min-drag',
      evaluator: 'xfoil',
    },
  );
  const pause = page.getByRole('region', { name: 'The baseline has no result' });
  await pause.getByRole('link', { name: 'Change the problem…' }).waitFor();
  expect(await pause.getByRole('button').count()).toBe(0);
});

test('a CST campaign is narrowed by thickness, with markup in a plotted name', async () => {
  const points = [0.3, 0.6].map((cl) => ({ name: `${MARKUP}${cl}`, cl, re: 1e6 }));
  const job = {
    shape: { family: 'cst', baseline: 'naca2412' },
    points,
    objective: 'min-drag',
    evaluator: 'xfoil',
  };
  await open({ advisor: 'builtin' }, { ...job, budget: { initial: 1, iterations: 1 } });
  await review(1);
  await page.getByLabel('Thickness to').fill('11');
  await page.getByLabel('Thickness from').fill('12');
  await page.getByText('runs from 12 down to 11').waitFor();
  expect(await button('Accept and evaluate').isDisabled()).toBe(true);
  await page.getByLabel('Thickness to').fill('12.5');
  await page.getByLabel('Operating point').selectOption({ label: `${MARKUP}0.6` });
  await panel('Options').locator('[aria-busy=false]').getByRole('radio').nth(1).check();
  await button('Accept and evaluate').click();
  await panel('What next').waitFor();
  expect(await designs().first().getAttribute('title')).toMatch(/ 12\.[0-5]\d % thick/);
  expect(await designs().first().textContent()).toMatch(/^#2.*you, .* #1/s);
  expect(await page.locator('main img').count()).toBe(0);
});

test('the menu renames, exports, reports and deletes with undo, and a lost connection is said', async () => {
  await open({ advisor: 'builtin' });
  // Deleted while it still runs, it would come back paused.
  await review(1);
  const choose = async (name: string) => {
    await button('Campaign actions').click();
    return page.getByRole('menuitem', { name });
  };
  await (await choose('Rename')).click();
  await page.getByLabel('Name', { exact: true }).fill('Wing root');
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name: 'Wing root' }).waitFor();
  expect((await savedFile(await choose('Export'))).text).toContain('Wing root');
  expect((await savedFile(await choose('Report'))).name).toMatch(/^Wing.root\.html$/);
  await (await choose('Delete')).click();
  await button('Undo').click();
  await review(1);

  await page.route('**/api/campaigns/**', (route) => route.abort());
  await page.evaluate(() => window.stop());
  await page.getByText('Not connected').waitFor();
  await post(app, `/campaigns/${campaignShown()}/extend`, { designs: 4 });
  await page.unrouteAll();
  await page.getByRole('heading', { name: 'Iteration 1 of 7' }).waitFor();
  expect(await page.getByText('Not connected').count()).toBe(0);
});
