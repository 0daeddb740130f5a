// Takes the docs' pictures from the built app, by following the first-campaign guide on live XFOIL.
import { join } from 'node:path';
import { startApp } from './support/app.ts';
import { firstCampaign } from './support/first-campaign.ts';

await using app = await startApp();
const page = await app.openPage();
const guide = firstCampaign(page);

async function take(name: string): Promise<void> {
  await page.mouse.move(0, 0);
  await page.getByRole('alert').first().waitFor({ state: 'detached' });
  await page.waitForTimeout(1500);
  await page.waitForFunction(() => !document.querySelector('[aria-busy=true]'));
  await page.screenshot({ path: join(import.meta.dirname, '..', 'docs', 'pictures', `${name}.png`) });
}

await guide.start();
await guide.pickAnOption();
await take('review');
await guide.keepTheLift();
await guide.seeWhatItCosts();
await take('brief');
await guide.testAClaim();
await guide.lockAndRunOn();
await guide.openAnalysis();
await take('analysis');

await page.getByRole('link', { name: 'Campaigns' }).click();
await take('home');
await page.getByRole('link', { name: 'Edit Glider first' }).click();
await take('form');
