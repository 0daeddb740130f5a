import type { Locator, Page } from 'playwright-core';
import { controlsOf } from './served.ts';

/** The guide's "a few designs". */
const A_FEW = 8;
const WHILE_SOLVING = { timeout: 240_000 };

/** The steps of docs/first-campaign.md, as its reader takes them. None counts on the prior's choosing a certain design. */
export function firstCampaign(page: Page) {
  const { button, field, panel, tab } = controlsOf(page);
  const solved = (count = '\\d+'): Locator => panel('Designs').getByText(new RegExp(`^${count} of \\d+`));
  const keepLift = button(/^Keep it: less greatest lift/);
  const best = page.getByRole('listbox').getByText('best', { exact: true });
  const priceOf = (limit: string): Locator =>
    page.locator(`[data-limit^="${limit}"]`).getByText(/saves|Costs nothing|Too little/);

  /** Waits for the next review, and for its check of the best. */
  async function reviewed(): Promise<void> {
    await button('Accept and evaluate').or(button('Resume')).waitFor(WHILE_SOLVING);
    await button('Accept and evaluate').click({ trial: true });
    const unchecked = panel('What it gave up').getByText(/^Checking|Not checked/);
    await unchecked.waitFor({ state: 'detached', ...WHILE_SOLVING });
  }

  /** Does something that solves so many designs, and waits for the review after them. */
  async function solving(count: number, act: () => Promise<void>): Promise<void> {
    const before = Number.parseInt(await solved().innerText(), 10);
    await act();
    await solved(String(before + count))
      .or(button('Resume'))
      .waitFor(WHILE_SOLVING);
    await reviewed();
  }
  const accept = () => solving(1, () => button('Accept and evaluate').click());

  return {
    keepLift,
    priceOf,
    async start() {
      await button('Start Flying wing').click();
      await reviewed();
    },
    async pickAnOption() {
      const option = panel('Options').getByRole('listitem').nth(1);
      await option.hover();
      await panel('Section')
        .getByText(/^Option/)
        .waitFor();
      await option.click();
      await accept();
    },
    async keepTheLift() {
      // It is disabled until the limits are priced.
      await keepLift.click(WHILE_SOLVING);
      await keepLift.waitFor({ state: 'detached' });
      await reviewed();
      for (let tries = 0; tries < A_FEW && !(await best.isVisible()); tries++) await accept();
    },
    async seeWhatItCosts() {
      await tab('Brief and limits');
      await priceOf('CLmax').waitFor(WHILE_SOLVING);
    },
    async testAClaim() {
      // In a tall window the hypothesis has no tab, and gives way only to the brief.
      await page
        .getByRole('tab', { name: /Hypothesis|Region/ })
        .first()
        .click();
      await solving(1, () => button('Test this claim').first().click());
    },
    async lockAndRunOn() {
      await tab('Region');
      await field('Thickness to').fill('13');
      await field('Thickness from').fill('11.5');
      await page.getByRole('switch', { name: 'Lock' }).click();
      await button('Run on…').click();
      await field('Iterations to run unattended').fill('10');
      await solving(10, () => button('Run').click());
    },
    async openAnalysis() {
      await tab('Analysis');
      await page.getByText('dots are the design points').waitFor(WHILE_SOLVING);
    },
  };
}
