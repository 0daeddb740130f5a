import { afterAll, beforeAll, expect, test } from 'vitest';
import { type App, startApp } from '../support/app.ts';
import { answerWith, draftReply, limit } from '../support/brief-change.ts';
import { type ClaudeStandIn, startClaudeStandIn } from '../support/claude-stand-in.ts';
import { lookedUp } from '../support/engine.ts';
import { controlsOf, create, HOSTILE, settled } from '../support/served.ts';

const SPAR = { limits: [limit('thicknessAt', { x: '30%', min: '18 mm / 180 mm' })] };
const OPEN = 'Your words, as a change to the brief';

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

test('a wish in the Journal comes back as a difference, to refuse or to accept', async () => {
  const campaign = await create(app, lookedUp(), { advisor: 'builtin' });
  const page = await app.openPage({ route: `/campaigns/${campaign}?tab=journal` });
  const { button, field } = controlsOf(page);
  const card = (name: string) => page.getByRole('article', { name, exact: true });
  claude.replies.question = () => answerWith(HOSTILE, SPAR);
  const wish = async () => {
    await field('Question').fill('The spar needs 18 mm.');
    await button('Ask').click();
    await card(OPEN).waitFor();
  };

  await wish();
  expect(await card(OPEN).innerText()).toMatch(
    /Thickness at 30 % c: +at least 10 % c\s+18 mm \/ 180 mm = 0\.1/,
  );
  await page.getByText(HOSTILE).waitFor();
  await button('Refuse the change').click();
  await card(`${OPEN}: refused`).waitFor();
  expect((await settled(app, campaign)).briefs).toHaveLength(1);

  await wish();
  await button('Accept the change').click();
  await card(`${OPEN}: accepted`).getByText('at least 10 % c').waitFor();
  expect((await settled(app, campaign)).problem.constraints.thicknessAt).toEqual([{ x: 0.3, min: 0.1 }]);
});

test('the sentences added to a hypothesis come back as limits, or as the reason for none', async () => {
  const campaign = await create(app, lookedUp());
  const page = await app.openPage({ route: `/campaigns/${campaign}` });
  const { button, field } = controlsOf(page);
  const proposed = await field('Hypothesis text').inputValue();
  const say = async (words: string, reply: object) => {
    claude.replies.question = () => reply;
    await field('Hypothesis text').fill(`${proposed} ${words}`);
    await button('Turn my text into limits').click();
  };

  await say('I like it.', answerWith('That is an opinion.'));
  await page.getByText('No change to the brief. That is an opinion.').waitFor();
  await say('The spar needs 18 mm.', answerWith(HOSTILE, SPAR));
  await page.getByRole('article', { name: OPEN }).getByText(HOSTILE).waitFor();
  expect(claude.requests.at(-1)?.prompt).toContain('<expert_question>\nThe spar needs 18 mm.\n');
  expect((await settled(app, campaign)).briefs).toHaveLength(1);

  await button('Accept the change').click();
  await page.getByText('Your edit is kept').waitFor();
  expect(await page.getByRole('article', { name: OPEN }).count()).toBe(0);
  expect((await settled(app, campaign)).problem.constraints.thicknessAt).toEqual([{ x: 0.3, min: 0.1 }]);
});

test('a description fills the form, can be stopped, and leaves a way back', async () => {
  const page = await app.openPage({ route: '/new' });
  const { button, field } = controlsOf(page);
  const name = field('Name').first();
  claude.replies.draft = () => draftReply({ assumptions: [HOSTILE] });
  await name.fill('What I typed');
  await button('Describe it…').click();
  await field('What is the section for?').fill('A small wing');

  claude.fail('timeout', { times: 1 });
  const asked = claude.requests.length;
  await button('Fill the form').click();
  await expect.poll(() => claude.requests.length).toBe(asked + 1);
  await button('Stop').click();
  await page.getByText('Stopped. The call may still be billed.').waitFor();
  expect(await name.inputValue()).toBe('What I typed');

  await button('Fill the form').click();
  await page.getByRole('list', { name: 'Claude assumed' }).getByText(HOSTILE).waitFor();
  expect(claude.requests.at(-1)?.inFlight, 'the stopped call has ended').toBe(1);
  await page.getByText(/gives Re √CL 1\.1e5 and CL 0\.16 to 0\.64/).waitFor();
  await page.getByText(/^Cost: .*\$0\.0/).waitFor();
  expect(await name.inputValue()).toBe('Stand-in wing');
  expect(await button('Save problem').isEnabled()).toBe(true);

  await page.reload();
  await button('Put back what I had').click();
  await expect.poll(() => name.inputValue()).toBe('What I typed');
});
