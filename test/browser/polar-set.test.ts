import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mapValues } from 'es-toolkit';
import { strFromU8, unzipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { isRunning, lineIn, realXfoil, shellScript } from '../evaluation/support.ts';
import { startApp } from '../support/app.ts';
import { lookedUp } from '../support/engine.ts';
import { seriousFindings } from '../support/page.ts';
import { scratchFolder } from '../support/scratch.ts';
import { controlsOf, create } from '../support/served.ts';
import { imported } from '../support/xflr5.ts';

async function openDialog(environment = {}) {
  const app = await startApp(environment);
  onTestFinished(() => app.stop());
  const page = await app.openPage({
    route: `/campaigns/${await create(app, lookedUp())}`,
    viewport: { width: 1280, height: 720 },
  });
  const ui = controlsOf(page);
  await ui.tab('Analysis');
  await ui.button('Save files').click();
  await ui.button('Polar set…').click();
  return { page, ui };
}

test('a set is one zip that XFLR5 takes whole, and what it lacks is shown', async () => {
  const { page, ui } = await openDialog();
  expect(await ui.field('Reynolds numbers').inputValue()).toMatch(/^3e5, .*, 2e6$/);
  await ui.field('Reynolds numbers').fill('1e6, 1.004e6');
  await page.getByText('could replace each other').waitFor();
  expect(await ui.button('Solve and save').isDisabled()).toBe(true);
  await ui.field('Reynolds numbers').fill('1e6');
  await ui.field('Flap angles (°, down is positive)').fill('0, 5');
  await page.getByText('needs a hinge').waitFor();
  await ui.field('Hinge (x/c)').fill('75%');
  // Shocks end each polar well before its stall.
  await ui.field('Mach').fill('0.45');

  const [download] = await Promise.all([
    page.waitForEvent('download', { timeout: 0 }),
    ui.button('Solve and save').click(),
  ]);
  expect(download.suggestedFilename()).toMatch(/-\d+-polars\.zip$/);
  const files = mapValues(unzipSync(readFileSync(await download.path())), (bytes) => strFromU8(bytes));
  expect([...imported(files).keys()]).toEqual([
    expect.stringMatching(/ \d+: T1_Re1.00_M0.45_N5.0$/),
    expect.stringMatching(/ \d+ flap 5 down: T1_Re1.00_M0.45_N5.0$/),
  ]);
  await page.getByText('Saved 2 polars and 2 sections.').waitFor();
  await page.getByRole('cell', { name: 'ends before the stall' }).first().waitFor();
  expect(await seriousFindings(page)).toEqual([]);
});

test.skipIf(process.platform === 'win32').each(['Stop', 'Close'])('%s ends the solves', async (button) => {
  const note = join(scratchFolder(), 'note');
  const hangsInSweeps = shellScript(`script=$(cat)
case "$script" in *"ALFA 2.0"*) echo $$ > "${note}"; sleep 600;; esac
echo "$script" | "${realXfoil}"`);
  const { page, ui } = await openDialog({ FOILWRIGHT_XFOIL: hangsInSweeps });
  await ui.button('Solve and save').click();
  const pid = await lineIn(note);
  await page.getByText(/^0 of \d+$/).waitFor();
  await page.getByRole('dialog').getByRole('button', { name: button }).click();
  await expect.poll(() => isRunning(pid)).toBe(false);
  expect(await page.getByRole('progressbar', { name: 'Polars solved' }).count()).toBe(0);
});
