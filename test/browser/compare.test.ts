import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { manual, reading } from '../api/measured.ts';
import { type App, startApp } from '../support/app.ts';
import { lookedUp } from '../support/engine.ts';
import { pickFile, savedFile, seriousFindings } from '../support/page.ts';
import { answer, controlsOf, create, HOSTILE, post, settled } from '../support/served.ts';

const PROBLEM = { ...lookedUp({ initial: 3, iterations: 3 }), name: 'Parent' };

let app: App;
let page: Page;
let parent: string;

beforeAll(async () => {
  app = await startApp();
  parent = await create(app, PROBLEM);
  await answer(app, parent, {}, 2);
  await post(app, `/campaigns/${parent}/polars/${(await settled(app, parent)).best}`);
  page = await app.openPage();
});
afterAll(() => app.stop());

test('a fork is set beside its parent, with the decision at which they parted', async () => {
  const { button, panel, field } = controlsOf(page);
  const seq = (await settled(app, parent)).rounds[1].review?.seq;
  const { campaign: fork } = await post(app, `/campaigns/${parent}/fork`, { seq, name: HOSTILE });
  await answer(app, fork, { region: { t: { min: 17, max: 18 } } }, 1);

  await field('Select Parent').check();
  await field(`Select ${HOSTILE}`).check();
  await button('Compare').click();
  const divergence = panel('Where they parted');
  await divergence
    .getByText(`They share ${seq} logged events and their first 4 designs, and parted at iteration 2.`)
    .waitFor();
  expect(
    await divergence
      .getByRole('row', { name: /^Decision/ })
      .getByRole('cell')
      .allTextContents(),
  ).toEqual(['Accepted unattended', 'The expert edited the region']);
  await divergence.getByText('Thickness 17 to 18').waitFor();
  await panel('Convergence').getByText(HOSTILE).waitFor();
  await panel('Polars').locator('.scatterlayer .js-line').first().waitFor({ state: 'attached' });
  expect(await page.getByRole('alert').count()).toBe(0);
  expect(await seriousFindings(page)).toEqual([]);
});

test('a result that only one of the two has corrected, or has at all, is what differs', async () => {
  const { panel, goTo } = controlsOf(page);
  const tunnel = await create(app, manual, { strategy: 'gp-only' });
  const enter = async (campaign: string, subject: number, points: object[]) => {
    await post(app, `/campaigns/${campaign}/result`, { subject, points });
    return settled(app, campaign);
  };
  const [measured] = reading(0.0123);
  const { seq } = await enter(tunnel, 0, [measured]);
  const { campaign: fork } = await post(app, `/campaigns/${tunnel}/fork`, { seq });
  await settled(app, fork);
  // The score stays the same.
  await enter(fork, 0, [{ ...measured, cm: -0.07 }]);
  await enter(tunnel, 1, reading(0.015));

  await goTo(`/compare?ids=${tunnel},${fork}`);
  const divergence = panel('Where they parted');
  await divergence.getByText('no decision differs. 2 results differ.').waitFor();
  expect(await divergence.getByRole('cell').allTextContents()).toEqual([
    'α 5°, CL 1, CD 0.0123, CM -0.1',
    'α 5°, CL 1, CD 0.0123, CM -0.07 (corrected)',
    'α 5°, CL 1, CD 0.015, CM -0.1',
    'No result yet',
  ]);
});

test('campaigns with different objectives are said not to be comparable, and share no axis', async () => {
  const { panel, goTo } = controlsOf(page);
  const other = await create(app, { ...PROBLEM, objective: 'max-lift' });
  await goTo(`/compare?ids=${parent},${other}`);
  await page.getByRole('alert').getByText('They differ in their objective').waitFor();
  expect(await panel('Convergence').count()).toBe(2);
  await goTo(`/compare?ids=${parent},gone`);
  await page.getByText('The campaigns could not be compared').waitFor();
});

test('an export opens in an empty data folder with no XFOIL, with its notes and polars', async () => {
  await post(app, `/campaigns/${parent}/notes`, { text: `${HOSTILE}\nsecond line`, design: 0 });
  await controlsOf(page).goTo(`/campaigns/${parent}`);
  await controlsOf(page).button('Campaign actions').click();
  const file = await savedFile(page.getByRole('menuitem', { name: 'Export', exact: true }));

  await using elsewhere = await startApp({ FOILWRIGHT_XFOIL: 'no-such-xfoil' });
  const there = await elsewhere.openPage();
  const { button, panel, tab } = controlsOf(there);
  await there.getByText('No campaigns yet').waitFor();
  await pickFile(button('Import…'), file.name, file.text);
  await there.getByRole('link', { name: 'Parent' }).click();
  await tab('Journal');
  expect(await panel('Notes').getByRole('listitem').innerText()).toContain(`${HOSTILE}\nsecond line`);
  expect(await panel('Hypothesis trail').getByRole('listitem').count()).toBe(3);
  await tab('Analysis');
  await panel('Polars').locator('.scatterlayer .js-line').first().waitFor({ state: 'attached' });
  const [{ campaign }] = await (await elsewhere.fetch('/api/campaigns')).json();
  expect((await settled(elsewhere, campaign)).observations).toEqual(
    (await settled(app, parent)).observations,
  );
});
