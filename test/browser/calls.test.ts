import { expect, test } from 'vitest';
import { SMALL_PROBLEM } from '../study/support.ts';
import { startApp } from '../support/app.ts';
import { claudeForTest } from '../support/claude.ts';
import { lookedUp } from '../support/engine.ts';
import { controlsOf, post } from '../support/served.ts';

test('a wait for a rate limit counts down, and a call that is stopped shows what it may have cost', async () => {
  const claude = await claudeForTest();
  await using app = await startApp(claude.env);
  const page = await app.openPage();
  const { button, panel, tab, goTo } = controlsOf(page);
  claude.fail(429, { retryAfterSeconds: 60, times: 1 });
  claude.fail('stall');
  const { campaign } = await post(app, '/campaigns', { problem: lookedUp() });
  await goTo(`/campaigns/${campaign}`);

  const wait = page.getByRole('timer');
  const first = await wait.textContent();
  expect(first).toMatch(/rate limit was reached\. Trying again in \d+ s/);
  await expect.poll(() => wait.textContent()).not.toBe(first);
  await button('Stop').click();
  await button('Resume').click();
  await expect.poll(() => claude.requests.length).toBe(2);
  expect(await wait.count()).toBe(0);

  await button('Stop').click();
  await button('Resume').waitFor();
  await tab('Journal');
  await panel('Model calls')
    .getByText(/^1 call · at most \$0\.1\d/)
    .waitFor();
});

test('a study shows its wait for a rate limit', async () => {
  const claude = await claudeForTest();
  await using app = await startApp(claude.env);
  claude.fail(429, { retryAfterSeconds: 60 });
  const files = { 'mine.yaml': `${SMALL_PROBLEM}repeats: 1\nmethods: [{name: Cycle, strategy: cycle-3}]` };
  const { study } = await post(app, '/studies', { files });
  const page = await app.openPage({ route: `/studies/${study}` });
  const { button } = controlsOf(page);
  await button('Run…').click();
  await button(/^Spend up to/).click();
  const wait = page.getByText(/rate limit was reached\. Trying again in \d+ s/);
  await wait.waitFor();
  await button('Stop').click();
  await button('Resume…').or(button('Run…')).waitFor();
  expect(await wait.count()).toBe(0);
});

test('a model that is not found is replaced at its pause, and Claude comes back after the built-in advisor', async () => {
  const claude = await claudeForTest();
  await using app = await startApp(claude.env);
  claude.fail(404, { times: 2, purpose: 'update' });
  const { campaign } = await post(app, '/campaigns', { problem: lookedUp({ initial: 3, iterations: 3 }) });
  const page = await app.openPage({ route: `/campaigns/${campaign}` });
  const { button } = controlsOf(page);
  const dialog = page.getByRole('dialog');
  const models = () => claude.requests.map(({ body }) => body.model);

  await button('Change the model…').click();
  await dialog.getByRole('combobox', { name: 'Model', exact: true }).fill('claude-opus-4-6');
  await dialog.getByLabel('Spending cap', { exact: true }).press('Enter');
  await expect.poll(() => models()[1]).toBe('claude-opus-4-6');
  await dialog.waitFor({ state: 'hidden' });
  await button('Use the built-in advisor from now on').click();
  await button('Accept and evaluate').waitFor();

  await page.getByRole('button', { name: /of \$5\.00/ }).click();
  await dialog.getByText('Claude', { exact: true }).click();
  await dialog.getByLabel('Spending cap', { exact: true }).fill('7');
  await dialog.getByRole('button', { name: /^Save/ }).click();
  await page.getByText('of $7.00').waitFor();
  await button('Accept and evaluate').click();
  await expect.poll(() => models()[2]).toBe('claude-opus-4-6');
});
