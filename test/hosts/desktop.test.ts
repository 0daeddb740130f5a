import { resolve } from 'node:path';
import { _electron } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { desktopObstacle } from '../../bin/launcher/desktop.js';
import { electronBinary } from '../../bin/launcher/electron.js';
import { checkout } from '../support/app.ts';
import { scratchFolder } from '../support/scratch.ts';
import { expectCampaignToRun } from './short-campaign.ts';

/** An installed app's executable, to test in place of the checkout. */
const installed = process.env.FOILWRIGHT_DESKTOP;

test('real Electron runs a campaign in a confined window', async ({ skip }) => {
  const executablePath = installed ? resolve(installed) : electronBinary(checkout);
  if (!executablePath) return skip("Electron's binary is not downloaded");
  const obstacle = installed ? undefined : desktopObstacle(checkout);
  if (obstacle) return skip(obstacle);

  const home = scratchFolder();
  const electron = await _electron
    .launch({
      executablePath,
      args: installed ? [] : [checkout],
      env: { ...process.env, FOILWRIGHT_HOME: home },
      chromiumSandbox: true,
    })
    .catch((error: Error) => {
      if (!installed && /SUID sandbox|No usable sandbox/.test(error.message))
        skip("this system refuses Electron's sandbox");
      throw error;
    });
  onTestFinished(() => electron.close());

  const page = await electron.firstWindow();
  await expectCampaignToRun(page);

  expect(await page.evaluate(() => 'require' in window || 'process' in window)).toBe(false);
  expect(await page.evaluate(() => window.open('about:blank'))).toBeNull();
  expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied');
  await electron.evaluate(({ Menu }) => {
    const items = Menu.getApplicationMenu()?.items.flatMap(({ submenu }) => submenu?.items ?? []);
    items?.find(({ label }) => label === 'Settings')?.click();
  });
  await expect.poll(() => page.url()).toBe('app://foilwright/#/settings');
});
