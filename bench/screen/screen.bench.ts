import { median } from 'd3-array';
import type { Page } from 'playwright-core';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { formatCount } from '../../src-shared/format.ts';
import { startApp } from '../../test/support/app.ts';
import { THREE_POINT_GLIDER } from '../../test/support/three-point-glider.ts';
import type { Benchmark, BenchRow } from '../row.ts';
import { saveLongCampaign } from './long-campaign.ts';
import { type Gesture, row, settled, timed } from './timing.ts';

const REPEATS = 9;
const LONG = 2000;

/** The targets hold up to `LONG` designs. */
const CASES = [
  { job: 'paper-benchmark', designs: 15 },
  { job: THREE_POINT_GLIDER, designs: 45 },
  { job: 'paper-benchmark', designs: LONG },
  { job: THREE_POINT_GLIDER, designs: LONG },
  { job: THREE_POINT_GLIDER, designs: 5000 },
];

async function medianOf(page: Page, gesture: Gesture): Promise<number> {
  const times: number[] = [];
  while (times.length < REPEATS) {
    await settled(page);
    times.push(await timed(page, gesture));
  }
  return median(times) ?? Number.NaN;
}

/** Each edit gives a region not asked about before, so that no cache answers it. */
function regionEdit(stepped: boolean): Gesture {
  const list = ':is([aria-label=Shortlist], [aria-label=Options])';
  const done = `main:has([data-edited]) ${list} [aria-busy=false] input`;
  if (!stepped) return { target: '[aria-label="Thickness, lower bound"]', key: 'ArrowRight', done };
  return { target: '[aria-label=Region] button[aria-pressed=false]', done };
}

/** The ways of shaping a free form in Explore. An arrow key takes the same path as a move of the pointer. */
const DRAGS = {
  lever: '[role=slider][aria-label="Rear loading"]',
  surface: '[aria-label="Drag the upper surface"]',
  pressure: '[aria-label="Drag the upper pressure"]',
};

/** Each is timed until the shape and its predicted polar are both on the screen. */
async function dragRows(page: Page, name: string, limit: number | false): Promise<BenchRow[]> {
  await page.getByRole('tab', { name: 'Explore' }).click();
  await page.locator('[aria-label=Predictions] .js-line').first().waitFor();
  const rows: BenchRow[] = [];
  for (const [what, target] of Object.entries(DRAGS)) {
    const time = await medianOf(page, {
      target,
      key: 'ArrowUp',
      done: '[aria-label=Predictions][aria-busy=false]',
    });
    rows.push(row(`${name}: ${what} drag to predicted polar, median`, time, limit));
  }
  return rows;
}

export const run: Benchmark = async () => {
  const rows: BenchRow[] = [];
  for (const { job, designs } of CASES) {
    await using app = await startApp();
    const problem = loadProblem(job);
    const campaign = await saveLongCampaign(app.home, problem, designs);
    const page = await app.openPage();
    await page.getByRole('link', { name: problem.name }).first().waitFor();
    const opening = await timed(page, {
      target: `#/campaigns/${campaign}`,
      done: 'svg[role=img] [data-kind=best]',
    });
    const editing = await medianOf(page, regionEdit(problem.shape.family === 'naca4'));
    const stepping = await medianOf(page, {
      target: '[aria-label="Previous step"]',
      done: '[data-replaying]',
    });
    const name = `${problem.name}, ${formatCount(designs, 'design')}`;
    rows.push(
      row(`${name}: first opening`, opening, designs <= LONG && 1000),
      row(`${name}: region edit to shortlist, median`, editing, designs <= LONG && 100),
      row(`${name}: replay step, median`, stepping, designs <= LONG && 50),
      ...(problem.shape.family === 'cst' ? await dragRows(page, name, designs <= LONG && 50) : []),
    );
  }
  return rows;
};
