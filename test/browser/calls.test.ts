import { expect, test } from 'vitest';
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
    .getByText(/at most \$0\.1\d/)
    .waitFor();
});
