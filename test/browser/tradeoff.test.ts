import { expect, test } from 'vitest';
import { bestOf } from '../../src-shared/campaign/best.ts';
import { curveOf } from '../../src-shared/tradeoff/curve.ts';
import { startApp } from '../support/app.ts';
import { seriousFindings } from '../support/page.ts';
import { controlsOf, create, settled } from '../support/served.ts';
import { DIGITS, WING } from '../tradeoff/jobs.ts';

test('a designer reads what thickness costs, traces its curve, and makes a point the brief', async () => {
  await using app = await startApp();
  const id = await create(app, WING);
  const page = await app.openPage({ route: `/campaigns/${id}` });
  const { button, field, panel, tab } = controlsOf(page);
  await tab('Brief');
  const thickness = page.locator('[data-limit=Thickness]');
  await thickness.getByText(/^0\.5 % c thinner saves \d\.\d % drag$/).waitFor();
  await page.locator('[data-limit=CM]').getByText('Costs nothing here').waitFor();
  await page.getByText(/^Buildability defaults: /).waitFor();

  await tab('Trade-off');
  expect([await field('Curve from').inputValue(), await field('Curve to').inputValue()]).toEqual(['9', '13']);
  await button('Trace').click();
  await panel('Trade-off').getByRole('button', { name: 'Stop' }).click();
  await button('Trace').click();
  await panel('Trade-off')
    .getByRole('img', { name: /against thickness: [7-9] confirmed designs/ })
    .waitFor({ timeout: 150_000 });
  await button('Trace').waitFor({ timeout: 150_000 });
  expect(await page.getByRole('alert').count()).toBe(0);

  const traced = await settled(app, id);
  const point = curveOf(traced).at(-1);
  await field('Point of the curve').selectOption(String(curveOf(traced).length - 1));
  await field('Point of the curve').focus();
  await page
    .getByText(/^Option\b(?!s)/)
    .first()
    .waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await button('Make it the brief').click();
  await expect.poll(() => field('Thickness at least').inputValue()).toBe('13');
  const picked = await settled(app, id);
  expect([bestOf(picked).design, picked.solverRuns]).toEqual([point.design, traced.solverRuns]);
}, 400_000);

test('a finished campaign without the prior says why it has no prices, and still has a curve', async () => {
  await using app = await startApp();
  const id = await create(app, { ...DIGITS, budget: { initial: 3, iterations: 0 } }, { prior: false });
  const page = await app.openPage({ route: `/campaigns/${id}` });
  const { button, field, panel, tab } = controlsOf(page);
  await panel('Result')
    .getByText(/^No prices: the prior is off/)
    .waitFor();
  await tab('Trade-off');
  await field('Curve to').fill('30');
  await button('Trace').click();
  await page.getByText(/^With thickness at 0\.1\d+: /).waitFor();
  await field('Curve to').fill('14');
  await button('Trace').click();
  await panel('Trade-off')
    .getByRole('img', { name: /^CD against thickness: [2-9] confirmed designs/ })
    .waitFor();
}, 180_000);
