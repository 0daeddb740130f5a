// Takes the docs' pictures from the built app, by following the first-campaign guide on live XFOIL.
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { startApp } from './support/app.ts';
import { startClaudeStandIn } from './support/claude-stand-in.ts';
import { firstCampaign } from './support/first-campaign.ts';
import { picturedTurn } from './support/pictured-turn.ts';
import { controlsOf } from './support/served.ts';

async function take(page: Page, name: string): Promise<void> {
  await page.mouse.move(0, 0);
  await page.getByRole('alert').first().waitFor({ state: 'detached' });
  await page.waitForTimeout(1500);
  // What lies behind another tab is not worked out until it is shown.
  await page.locator('[aria-busy=true]:visible').first().waitFor({ state: 'detached' });
  await page.screenshot({ path: join(import.meta.dirname, '..', 'docs', 'pictures', `${name}.png`) });
}

async function takeTheGuide(): Promise<void> {
  await using app = await startApp();
  const page = await app.openPage();
  const guide = firstCampaign(page);
  await guide.start();
  await guide.pickAnOption();
  await take(page, 'review');
  await guide.keepTheLift();
  await guide.seeWhatItCosts();
  await take(page, 'brief');
  await guide.testAClaim();
  await guide.lockAndRunOn();
  await guide.openAnalysis();
  await take(page, 'analysis');

  await page.getByRole('link', { name: 'Campaigns' }).click();
  await take(page, 'home');
  await page.getByRole('link', { name: 'Edit Glider first' }).click();
  await take(page, 'form');
}

async function takeClaudeAtWork(): Promise<void> {
  const claude = await startClaudeStandIn({ replies: { deliberate: picturedTurn } });
  try {
    await using app = await startApp(claude.env);
    const page = await app.openPage();
    const { button, panel } = controlsOf(page);
    await firstCampaign(page).start();
    await button('1 from Claude').click({ timeout: 240_000 });
    await panel('Options').getByText('Claude:').click();
    // The script's hypothesis takes this verdict for granted.
    await panel('Claude')
      .getByText(/^Supported/)
      .waitFor();
    await panel('Claude')
      .locator('summary')
      .first()
      .evaluate((line) => line.closest('[tabindex]')?.scrollTo(0, 0));
    await take(page, 'claude');
  } finally {
    await claude.close();
  }
}

await takeClaudeAtWork();
await takeTheGuide();
