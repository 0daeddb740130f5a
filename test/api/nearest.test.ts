import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { relaxedBound } from '../../src-shared/campaign/nearest.ts';
import { runCli, startApp } from '../support/app.ts';
import { scratchFolder } from '../support/scratch.ts';
import { answer, controlsOf, create } from '../support/served.ts';

const jobWith = (limits: object) => ({
  name: 'Too much',
  shape: { family: 'naca4', m: { min: 2, max: 4, step: 1 }, p: 4, t: 12 },
  points: [{ cl: 0.5, re: 5e5, ...limits }],
  objective: 'min-drag',
  budget: { initial: 2, iterations: 1 },
});

test('a relaxed bound is round, and the value meets it', async () => {
  await fc.assert(
    fc.property(fc.double({ min: 1e-4, max: 500, noNaN: true }), fc.constantFrom(1, -1), (size, sign) => {
      const value = sign * size;
      const [low, high] = ['min', 'max'].map((side) => relaxedBound({ side, value }));
      expect([low <= value + 1e-7 * size, high >= value - 1e-7 * size]).toEqual([true, true]);
      expect(high - low).toBeLessThan(0.0101 * size);
    }),
    { seed: 1 },
  );
});

test('the command gives and saves the nearest design, confirmed, and its advice works', async () => {
  const folder = scratchFolder();
  const [file, saved] = ['job.yaml', 'best.dat'].map((name) => join(folder, name));
  const run = async (min: number) => {
    writeFileSync(file, JSON.stringify(jobWith({ cm: { min } })));
    const ended = await runCli(['run', file, '--json', '--save-best', saved], { FOILWRIGHT_HOME: folder });
    return { ...ended, ...JSON.parse(ended.stdout) };
  };
  const { best, nearest, exitCode, stderr } = await run(0);
  expect([best, exitCode]).toEqual([null, 1]);
  expect(nearest).toMatchObject({
    design: { m: 2 },
    points: [{ status: 'confirmed' }],
    relax: [{ limit: 'CM', from: 0 }],
  });
  expect(stderr).toContain(`holds the nearest, #${nearest.number}`);
  expect(readFileSync(saved, 'utf8')).toMatch(new RegExp(`^Too much ${nearest.number}\\b`));
  expect(await run(nearest.relax[0].to)).toMatchObject({
    exitCode: 0,
    nearest: null,
    best: { design: { m: 2 } },
  });
});

test('the screen and the report name the limit to relax, and how targets stand', async () => {
  await using app = await startApp();
  const id = await create(app, jobWith({ cm: { min: 0 }, target: { liftToDrag: { min: 200, max: 300 } } }));
  await answer(app, id);
  const page = await app.openPage({ route: `/campaigns/${id}` });
  const advice = /comes nearest\. For it to count, relax the limit on CM from 0 to -0\.0\d+\./;
  await page.getByText(advice).waitFor();
  await controlsOf(page).panel('Section').getByText('Nearest').waitFor();
  await page.getByText(/It misses the target for L\/D by \d+/).waitFor();
  expect(await (await app.fetch(`/api/campaigns/${id}/report`)).text()).toMatch(advice);

  await page.getByRole('link', { name: 'Analyse and export it' }).click();
  await controlsOf(page).panel('Limits').getByText('1 of 1 broken; 0 of 1 targets met').waitFor();
  await controlsOf(page).tab('Explore');
  const slider = controlsOf(page).panel('Variables').getByRole('slider').first();
  await slider.waitFor();
  await controlsOf(page)
    .panel('Limits')
    .getByText(/0 of 1 targets met$/)
    .waitFor();
  await slider.press('End');
  await controlsOf(page).panel('Limits').getByText('0 of 1 targets met; ≈ marks a prediction').waitFor();
});
