import { expect, test } from 'vitest';
import { wing } from '../claims/support.ts';
import { runCli, startApp } from '../support/app.ts';
import { seriousFindings } from '../support/page.ts';
import { controlsOf, create, settled } from '../support/served.ts';

test("a designer reads of the flow, tests the advisor's claim and their own, and finds both again", async () => {
  await using app = await startApp();
  const id = await create(app, wing);
  const page = await app.openPage({ route: `/campaigns/${id}`, viewport: { width: 1280, height: 720 } });
  const { button, panel, field, tab } = controlsOf(page);
  const claims = page.getByRole('list', { name: 'Claims' });

  expect(await field('Hypothesis text').inputValue()).toMatch(
    /surface makes \d+ % of the drag \(.*transition/,
  );
  await field('Hypothesis text').fill('My own thought.');
  await claims.getByRole('button', { name: 'Test this claim' }).first().click();
  await claims.getByText(/^(Supported|Refuted|Too small to tell) \(#\d → #4\)$/).waitFor();
  const [first] = (await settled(app, id)).tests;
  expect(first.claim.by).toBe('builtin');
  expect(await field('Hypothesis text').inputValue()).toBe('My own thought.');

  await button('Your claim…').click();
  const dialog = page.getByRole('dialog');
  await field('Lever').selectOption({ label: 'Thickness' });
  await field('Change').selectOption({ label: 'Thicker' });
  await field('By (% c)').fill('2');
  await field('At').selectOption({ label: 'Fast (CL 0.25)' });
  await field('Should').selectOption({ label: 'Fall' });
  expect(await seriousFindings(page)).toEqual([]);
  await dialog.getByRole('button', { name: 'Test this claim' }).click();
  await claims.getByText(/^Refuted \(#\d → #5\)$/).waitFor();
  const [{ before, after }] = (await settled(app, id)).tests[1].ruling.effects;
  const evidence = `CD at Fast (CL 0.25): ${before.toFixed(5)} → ${after.toFixed(5)}`;
  await claims.getByText(evidence).waitFor();
  const isOnTop = (element) => {
    const { x, y, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + 4, y + height / 2));
  };
  await expect.poll(() => claims.getByText(/^Refuted \(#\d → #5\)$/).evaluate(isOnTop)).toBe(true);
  await page.getByRole('option', { name: /^#5 .*refuted/ }).waitFor();
  expect(await seriousFindings(page)).toEqual([]);

  await tab('Journal');
  await panel('Tested claims').getByText(evidence).waitFor();
  await tab('Insight');
  await panel('What each lever would do')
    .getByRole('row', { name: /^Rear loading .*≈ [+-]\d/ })
    .waitFor();
  await tab('Steer');
  await page.getByRole('slider', { name: 'Replay step' }).press('Home');
  for (let step = 0; step < 12 && !(await panel('A claim was tested').isVisible()); step++)
    await page.keyboard.press('l');
  await panel('A claim was tested').getByText(first.claim.text).waitFor();

  const cli = async (...args: string[]) => (await runCli(args, { FOILWRIGHT_HOME: app.home })).stdout;
  expect(await cli('replay', id)).toContain(evidence);
  const listed = JSON.parse(await cli('claims', id, '--json'));
  expect(listed.tests.map(({ designs }) => designs[1])).toEqual([4, 5]);
  expect(listed.claims.map(({ lever }) => lever)).not.toContain(first.claim.lever);
  const third = JSON.parse(await cli('claims', id, '--test', '1', '--json'));
  expect(third).toMatchObject({ claim: listed.claims[0], ruling: { verdict: expect.any(String) } });
  const report = await (await app.fetch(`/api/campaigns/${id}/report`)).text();
  expect(report).toContain(evidence);
}, 300_000);
