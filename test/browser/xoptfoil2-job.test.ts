import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { readJob } from '../../src-shared/xoptfoil2/read-job.ts';
import { startApp } from '../support/app.ts';
import { dropFiles, pickFile, savedFile, seriousFindings } from '../support/page.ts';
import { controlsOf } from '../support/served.ts';
import { JOB, SEED, SEED_FILE } from '../support/xoptfoil2-job.ts';

test('a job opens when picked, dropped or handed over by the desktop, and saves as a problem', async () => {
  await using app = await startApp();
  const page = await app.openPage({ route: '/new' });
  const { button } = controlsOf(() => page);
  const notice = page.getByRole('alert').filter({ hasText: 'Not honoured' });
  const opened = readJob(JOB, 'racer.xo2', () => SEED);
  async function expectJobThenClear() {
    expect(await notice.textContent()).toContain('shape_functions (line 8). Foilwright searches CST shapes');
    const { description, points, constraints } = opened.problem;
    expect(parse((await savedFile(button('Save problem'))).text)).toMatchObject({
      description,
      points,
      constraints,
    });
    await button('Clear').click();
    await notice.waitFor({ state: 'detached' });
  }

  await pickFile(button('Open problem…'), 'racer.xo2', JOB);
  await pickFile(button('Open the baseline…'), 'Seed.dat', SEED_FILE);
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect(await seriousFindings(page)).toEqual([]);
  await expectJobThenClear();

  await dropFiles(page, { 'Readme.txt': 'Run make.', 'racer.xo2': JOB, 'SEED.dat': SEED_FILE });
  await expectJobThenClear();

  await page.evaluate(
    (json) => location.assign(`#/new?opened=${encodeURIComponent(json)}`),
    JSON.stringify(opened),
  );
  await expectJobThenClear();
});
