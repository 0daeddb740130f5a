import { setTimeout as sleep } from 'node:timers/promises';
import { median, range } from 'd3-array';
import { execa } from 'execa';
import { type Browser, chromium, type Page } from 'playwright-core';
import { findChromium } from '../../scripts/chromium.js';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { printedAddress, removeFolder, runCli, temporaryFolder } from '../../test/support/app.ts';
import { THREE_POINT_GLIDER } from '../../test/support/three-point-glider.ts';
import type { Benchmark, BenchRow } from '../row.ts';
import { saveLongCampaign } from '../screen/long-campaign.ts';
import { saveCopies } from './copies.ts';

const START = { name: 'Start Paper benchmark' };

async function residentMegabytes(pid: number | undefined): Promise<number> {
  return (Number((await execa('ps', ['-o', 'rss=', '-p', String(pid)])).stdout) * 1024) / 1e6;
}

/** From starting `serve` to a home screen that can be used, in a browser that is open but has cached nothing. */
async function launch<Result>(
  browser: Browser,
  home: string,
  then: (opened: { seconds: number; pid: number | undefined; page: Page }) => Promise<Result>,
): Promise<Result> {
  const page = await browser.newPage();
  const began = performance.now();
  const server = runCli(['serve', '--port', '0'], { FOILWRIGHT_HOME: home });
  try {
    await page.goto(String(await printedAddress(server)), { waitUntil: 'commit' });
    await page.getByRole('button', START).waitFor();
    await page.waitForFunction(() => !document.querySelector('[aria-busy=true]'));
    return await then({ seconds: (performance.now() - began) / 1000, pid: server.pid, page });
  } finally {
    await page.close();
    server.kill();
    await server;
  }
}

async function launchRow(name: string, browser: Browser, home: string): Promise<BenchRow> {
  const times: number[] = [];
  for (const _ of range(5)) times.push(await launch(browser, home, async ({ seconds }) => seconds));
  const seconds = median(times) ?? Number.NaN;
  return { name, measured: `${seconds.toFixed(2)} s`, target: 'under 1.5 s', met: seconds < 1.5 };
}

function memoryRow(name: string, megabytes: number): BenchRow {
  return { name, measured: `${megabytes.toFixed(0)} MB`, target: 'under 150 MB', met: megabytes < 150 };
}

export const run: Benchmark = async () => {
  const home = temporaryFolder();
  const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu'] });
  try {
    const rows = [await launchRow('launch to a usable home screen', browser, home)];
    await launch(browser, home, async ({ pid, page }) => {
      await sleep(2000);
      rows.push(memoryRow('engine, idle on the home screen', await residentMegabytes(pid)));
      const began = performance.now();
      await page.getByRole('button', START).click();
      await page.getByRole('button', { name: 'Accept and evaluate' }).waitFor();
      rows.push({
        name: 'one click to the first review',
        measured: `${((performance.now() - began) / 1000).toFixed(2)} s`,
      });
      await sleep(10_000);
      rows.push(memoryRow('engine, idle at a review', await residentMegabytes(pid)));
    });
    await saveCopies(home, await saveLongCampaign(home, loadProblem(THREE_POINT_GLIDER), 45), 500);
    return [...rows, await launchRow('launch with 500 campaigns', browser, home)];
  } finally {
    await browser.close();
    removeFolder(home);
  }
};
