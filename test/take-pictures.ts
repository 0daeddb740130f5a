// Takes the docs' pictures from the built app, on live XFOIL with the built-in advisor.
import { join } from 'node:path';
import { startApp } from './support/app.ts';
import { controlsOf } from './support/served.ts';

await using app = await startApp();
const page = await app.openPage();
const { button, tab } = controlsOf(page);

async function take(name: string): Promise<void> {
  await page.mouse.move(0, 0);
  await page.waitForTimeout(1500);
  await page.waitForFunction(() => !document.querySelector('[aria-busy=true]'));
  await page.screenshot({ path: join(import.meta.dirname, '..', 'docs', 'pictures', `${name}.png`) });
}

async function reviewOf(iteration: number): Promise<void> {
  await page
    .getByRole('region', { name: `Iteration ${iteration} of` })
    .getByText('Accept and evaluate')
    .waitFor();
}

async function acceptUpTo(last: number): Promise<void> {
  for (let iteration = 1; iteration < last; iteration++) {
    await reviewOf(iteration);
    await button('Accept and evaluate').click();
  }
  await reviewOf(last);
}

await button('Start Paper benchmark').click();
await acceptUpTo(3);
await take('review');

await page.getByRole('link', { name: 'Campaigns' }).click();
await take('home');
await page.getByRole('link', { name: 'Edit Glider first' }).click();
await take('form');

await button('Start campaign').click();
await acceptUpTo(8);
await tab('Analysis');
await page.getByText('dots are the design points').waitFor();
await take('analysis');
