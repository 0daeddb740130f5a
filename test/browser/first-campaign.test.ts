import { expect, test } from 'vitest';
import { bestOf } from '../../src-shared/campaign/best.ts';
import { givenUpIn } from '../../src-shared/given-up/given-up.ts';
import { describeCheck } from '../../src-shared/given-up/words.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { startApp } from '../support/app.ts';
import { firstCampaign } from '../support/first-campaign.ts';
import { isInView, savedFile } from '../support/page.ts';
import { controlsOf, settled } from '../support/served.ts';

test('a new user follows the guide at 1280 by 720, and keeps the greatest lift of a flying wing', async () => {
  await using app = await startApp();
  const page = await app.openPage({ viewport: { width: 1280, height: 720 } });
  const { button } = controlsOf(page);
  const guide = firstCampaign(page);
  const state = () => settled(app, /campaigns\/(\w+)/.exec(page.url())[1]);

  await guide.start();
  await guide.pickAnOption();
  const before = await state();
  expect(before.observations.at(-1).chosenBy).toBe('expert');
  const lost = givenUpIn(before).losses.find(({ measure }) => measure === 'clMax');
  expect(lost?.best / lost?.baseline, describeCheck(givenUpIn(before))).toBeLessThan(0.9);
  await expect.poll(() => isInView(guide.keepLift)).toBe(true);

  await guide.keepTheLift();
  const kept = await state();
  const liftOf = (campaign) => bestOf(campaign).evaluation.points[lost.point].clMax;
  expect(liftOf(kept)).toBeGreaterThan(0.99 * lost.baseline);
  expect(kept.observations.slice(0, 6).map(({ design }) => design)).toEqual(
    before.observations.map(({ design }) => design),
  );

  await guide.seeWhatItCosts();
  await expect
    .poll(() => Promise.all([button('Add a limit'), guide.priceOf('CLmax')].map(isInView)))
    .toEqual([true, true]);

  await guide.testAClaim();
  expect((await state()).tests).toMatchObject([{ ruling: { verdict: expect.any(String) } }]);

  await guide.lockAndRunOn();
  const end = await state();
  expect(end.lock).toEqual({ thickness: { min: 11.5, max: 13 } });
  expect(designSpace(end.problem).measure(bestOf(end).design).thickness).toBeGreaterThan(11.49);
  expect(liftOf(end)).toBeGreaterThan(0.99 * lost.baseline);
  expect(bestOf(end).outcome.objective).toBeLessThan(1);

  await guide.openAnalysis();
  await button('Save files').click();
  const { text } = await savedFile(button('Selig .dat'));
  expect(text.split('\n').length).toBeGreaterThan(100);
}, 900_000);
