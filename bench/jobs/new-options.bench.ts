import { join } from 'node:path';
import { median } from 'es-toolkit';
import { startApp } from '../../test/support/app.ts';
import type { BenchOptions, BenchRow } from '../row.ts';
import { row, settled, timed } from '../screen/timing.ts';
import { copyOf, runJob, SEEDS, seedsOr } from './support.ts';

const MILLISECONDS = 500;
/** Each is typed once, so that no cache answers it. */
const CHANGES = [
  { label: 'Thickness at least', texts: ['8.5', '9', '7.5', '10', '9.5'] },
  { label: 'CLmax at least', texts: ['1.35', '1.25', '1.4', '1.2', '1.32'] },
];
const OPTIONS = '[aria-label=Options]';
const SHOWN = `${OPTIONS} [aria-busy=false] input`;

/** In Chromium, at a review after the glider's whole run: from a limit's last digit to the options under it. */
export async function run({ shared }: BenchOptions): Promise<BenchRow[]> {
  const ran = await runJob(join(shared, 'jobs', 'glider.yaml'), seedsOr(SEEDS)[0]);
  const { campaign } = ran.printed;
  await using app = await startApp({ FOILWRIGHT_HOME: copyOf(ran, 'options') });
  await app.post(`/campaigns/${campaign}/extend`, { designs: 10 });
  const page = await app.openPage({ route: `/campaigns/${campaign}` });
  const rows: BenchRow[] = [];
  await page.locator(SHOWN).first().waitFor();
  await page.getByRole('tab', { name: 'Brief' }).click();
  await page
    .getByText(/thinner|costs nothing here/)
    .first()
    .waitFor();
  for (const { label, texts } of CHANGES) {
    const times: number[] = [];
    for (const text of texts) {
      await settled(page);
      const before = await page.locator(OPTIONS).textContent();
      times.push(await timed(page, { target: `[aria-label="${label}"]`, text, done: SHOWN }));
      if ((await page.locator(OPTIONS).textContent()) === before)
        throw new Error(`${label} ${text} left the options as they were.`);
    }
    rows.push(row(`"${label}" to new options, median`, median(times), MILLISECONDS));
    rows.push(row(`"${label}" to new options, longest`, Math.max(...times), false));
  }
  return rows;
}
