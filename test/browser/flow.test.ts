import { afterAll, beforeAll, expect, test } from 'vitest';
import { givenUpIn } from '../../src-shared/given-up/given-up.ts';
import { type App, startApp } from '../support/app.ts';
import { seriousFindings } from '../support/page.ts';
import { controlsOf, create, settled } from '../support/served.ts';
import { THINNED } from '../support/thinned.ts';

let app: App;
beforeAll(async () => {
  app = await startApp();
});
afterAll(() => app.stop());

test('Analysis shows the flow along a band, and solves that of another design when it is picked', async () => {
  const points = [{ name: 'Climb', cl: { from: 0.4, to: 0.8 }, re: 2e5 }];
  const id = await create(app, { ...THINNED, points, budget: { initial: 2, iterations: 0 } });
  const page = await app.openPage({ route: `/campaigns/${id}?tab=analysis` });
  const { panel, field } = controlsOf(page);
  const flow = panel('Flow');
  const section = flow.getByRole('img', { name: /^Transition, bubbles and separation/ });
  await flow
    .getByRole('row', { name: /^Baseline 0\.60 .* laminar bubble from \d+ % c to \d+ % c/ })
    .waitFor();
  await flow.getByRole('row', { name: /^Best/ }).nth(4).waitFor();
  await section.locator('[data-kind=Bubble]').first().waitFor({ state: 'attached' });
  await expect.poll(() => flow.locator('.js-plotly-plot').count()).toBe(2);

  const transition = () => section.locator('[data-kind=Transition]').last().getAttribute('d');
  const atMiddle = await transition();
  await field('Place in the band').selectOption({ label: 'CL 0.80' });
  await expect.poll(transition).not.toBe(atMiddle);
  await panel('What it gave up')
    .getByText(/^Less greatest lift/)
    .waitFor();
  expect(await seriousFindings(page)).toEqual([]);

  const other = 1 - (await settled(app, id)).best;
  const stored = async () => (await (await app.fetch(`/api/campaigns/${id}/layers/${other}`)).json()).layers;
  expect(await stored()).toEqual([]);
  await page.getByRole('combobox', { name: 'Design', exact: true }).click();
  await page.getByRole('option', { name: new RegExp(`^#${other + 1}`) }).click();
  await flow
    .getByRole('row', { name: new RegExp(`^#${other + 1}`) })
    .first()
    .waitFor();
  expect(await stored()).toHaveLength(1);
  await page.close();
});

test('the result says what was given up, and one click makes a limit of it', async () => {
  const id = await create(app, { ...THINNED, budget: { initial: 2, iterations: 0 } });
  const [lost] = givenUpIn(await settled(app, id)).losses;
  const page = await app.openPage({ route: `/campaigns/${id}` });
  const { panel, button } = controlsOf(page);
  await panel('What it gave up')
    .getByText(`CLmax ${lost.baseline.toFixed(2)} → ${lost.best.toFixed(2)}`)
    .waitFor();
  await button('Keep it: less greatest lift at Re 5e5').click();
  await page.getByText('The budget grows by 10 designs.').waitFor();
  const { problem, best, baseline } = await settled(app, id);
  expect(problem.points[0].clMax).toEqual({ min: 'baseline' });
  expect(baseline.points[0].clMax).toBeCloseTo(lost.baseline, 1);
  expect(best).toBe(null);
  await page.close();
});

test('a review has its best checked and its flow shown, and replay shows the check and solves nothing', async () => {
  const shape = { family: 'cst', baseline: 'naca4415', order: 4 };
  const constraints = { thickness: { min: 0.09, max: 0.1 }, camber: { max: 0.02 } };
  const id = await create(app, { ...THINNED, shape, constraints, budget: { initial: 2, iterations: 1 } });
  expect(await settled(app, id)).toMatchObject({ status: 'review', check: null });
  const page = await app.openPage({ route: `/campaigns/${id}`, viewport: { width: 1280, height: 720 } });
  const { panel, button } = controlsOf(page);
  const lost = panel('What it gave up').getByText('Less greatest lift at Re 5e5').first();
  const transition = panel('Section').locator('[data-kind=Transition]').first();
  await lost.waitFor();
  await transition.waitFor({ state: 'attached' });
  expect((await settled(app, id)).status).toBe('review');

  const solves = [];
  page.on(
    'request',
    (request) =>
      request.method() === 'POST' && /check|layers/.test(request.url()) && solves.push(request.url()),
  );
  // The last step is the check, and the one before it the review as it opened.
  await button('Previous step').click();
  await button('Previous step').click();
  await panel('What it gave up')
    .getByText(/^Not checked: the stall/)
    .waitFor();
  await transition.waitFor({ state: 'attached' });
  expect(await button(/^Keep it|^Check with/).count()).toBe(0);
  await button('Next step').click();
  await lost.waitFor();
  expect(solves).toEqual([]);
  await page.close();
});
