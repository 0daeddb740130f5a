import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type App, startApp } from '../support/app.ts';
import { answerWith } from '../support/brief-change.ts';
import { type ClaudeStandIn, startClaudeStandIn } from '../support/claude-stand-in.ts';
import { lookedUp } from '../support/engine.ts';
import { seriousFindings } from '../support/page.ts';
import { answer, controlsOf, create, HOSTILE, settled } from '../support/served.ts';

const TWO_LINES = `${HOSTILE}\nsecond line`;

let claude: ClaudeStandIn;
let app: App;
let page: Page;
let id: string;
let ui: ReturnType<typeof controlsOf>;

beforeAll(async () => {
  claude = await startClaudeStandIn({ replies: { question: () => answerWith(TWO_LINES) } });
  app = await startApp(claude.env);
  const benchmark = lookedUp({ initial: 5, iterations: 6 });
  const problem = { ...benchmark, name: HOSTILE, points: [{ ...benchmark.points[0], name: HOSTILE }] };
  id = await create(app, problem, { advisor: 'claude', strategy: 'llm-led', init: 'random' });
  await answer(app, id, { hypothesis: TWO_LINES }, 2);
  page = await app.openPage({ route: `/campaigns/${id}`, viewport: { width: 1280, height: 720 } });
  ui = controlsOf(page);
});
afterAll(async () => {
  await claude.close();
  await app.stop();
});

test('Explore predicts a sketch as it moves, and sends it to the review', async () => {
  await ui.tab('Explore');
  const score = ui.panel('Predicted').getByText(/^L\/D ≈ [\d.]+ ± /);
  const before = await score.textContent();
  await page.getByText('That design was already tried').waitFor();
  await ui.field('Thickness, typed').fill('17');
  await page.getByRole('slider', { name: 'Thickness' }).press('ArrowRight');
  await ui
    .panel('Section')
    .getByText(/^NACA \d\d18/)
    .waitFor();
  await expect.poll(() => score.textContent()).not.toBe(before);

  // Marks answer the pointer once the sketch is at rest.
  const hovered = async () => {
    await ui
      .panel('Predicted polar')
      .locator('.point')
      .first()
      .hover({ force: true, position: { x: 1, y: 1 } });
    return (await ui.panel('Predicted polar').locator('.hovertext').allTextContents()).join();
  };
  await expect.poll(hovered, { timeout: 30_000 }).toContain(HOSTILE);
  expect(await seriousFindings(page)).toEqual([]);

  await ui.button('Send to the review').click();
  await ui.button('Accept and evaluate').click();
  await ui.panel('Iteration 5 of 6').waitFor();
  expect((await settled(app, id)).observations[8]).toMatchObject({ chosenBy: 'expert', design: { t: 18 } });
});

test('Insight ranks the variables, judges both forecasters, and brushes by keyboard', async () => {
  await ui.tab('Insight');
  await ui.panel('Variable importance').getByRole('rowheader', { name: 'Thickness' }).waitFor();
  for (const forecaster of ['Surrogate', 'Advisor']) {
    await ui
      .panel(`${forecaster} against results`)
      .getByText(/^mean error [\d.]+;/)
      .waitFor();
  }
  await page.getByRole('slider', { name: /^Thickness.*lowest shown/ }).focus();
  for (let tenth = 0; tenth < 10; tenth++) await page.keyboard.press('PageUp');
  const { observations } = await settled(app, id);
  const thickest = observations.filter(({ design }) => design.t === 18).map(({ index }) => `#${index + 1}`);
  const listed = page.getByRole('group', { name: 'Designs in the ranges' }).locator('button > :first-child');
  await expect.poll(async () => (await listed.allTextContents()).sort()).toEqual(thickest.sort());
  expect(await seriousFindings(page)).toEqual([]);
});

test('the Journal keeps notes, answers and hypotheses as text, and passes the context to Claude', async () => {
  await ui.tab('Journal');
  await ui.field('On a design').check();
  await ui.field('Note').fill(TWO_LINES);
  await ui.button('Add note').click();
  expect(await ui.panel('Notes').getByRole('listitem').innerText()).toContain(TWO_LINES);
  expect((await settled(app, id)).notes[0].design).not.toBe(null);
  const first = ui.panel('Hypothesis trail').getByRole('listitem').last();
  expect(await first.innerText()).toContain('The expert edited the hypothesis');
  expect(await first.innerText()).toContain('onerror');

  await ui.button('Domain context…').click();
  await ui.field('Your own notes to Claude').fill('The wing is hot-wire cut.');
  await ui.button('Save').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  claude.fail(400, { times: 1 });
  await ui.field('Question').fill('Why so thin?');
  await ui.button('Ask').click();
  await page.getByText('Claude did not answer').waitFor();
  await ui.button('Dismiss').click();
  await ui.button('Ask').click();
  expect(await ui.panel('Ask Claude').getByRole('listitem').innerText()).toContain(TWO_LINES);
  expect(await seriousFindings(page)).toEqual([]);

  await ui.button('Transcript').first().click();
  await page.getByRole('dialog').getByText('The wing is hot-wire cut.').waitFor();
  await page.keyboard.press('Escape');
  expect(await page.locator('main img').count()).toBe(0);
});

test('in replay the tabs follow the cursor, and ask nothing of the solver or the model', async () => {
  const calls = claude.requests.length;
  const solves: string[] = [];
  page.on(
    'request',
    (request) =>
      request.method() === 'POST' && request.url().includes('polars') && solves.push(request.url()),
  );
  await ui.button('Replay this step').last().click();
  await ui.tab('Insight');
  await ui
    .panel('Parallel coordinates')
    .getByText(/^5 designs/)
    .waitFor();
  await ui.tab('Journal');
  await ui.panel('Notes').getByText('No notes yet').waitFor();
  await ui.tab('Analysis');
  await ui.button('Solve polars').waitFor();
  expect([solves, claude.requests.length]).toEqual([[], calls]);
});
