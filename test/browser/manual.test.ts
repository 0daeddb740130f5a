import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { csvFormat, csvParse } from 'd3-dsv';
import { expect, test } from 'vitest';
import { runCli, startApp } from '../support/app.ts';
import { pickFile, savedFile, seriousFindings } from '../support/page.ts';
import { controlsOf, create, HOSTILE, settled } from '../support/served.ts';

const TUNNEL = {
  name: 'Tunnel',
  shape: {
    family: 'naca4',
    m: { min: 1, max: 4, step: 1 },
    p: 4,
    t: { min: 9, max: 15, step: 1 },
    baseline: 'naca2412',
  },
  points: [{ alpha: 4, re: 5e5 }],
  objective: 'min-drag',
  evaluator: 'manual',
  budget: { initial: 2, iterations: 2 },
};

test('a manual campaign waits across a restart, queries a slip, and takes failures, corrections and a table', async () => {
  await using app = await startApp({ FOILWRIGHT_XFOIL: 'no-such-xfoil' });
  const id = await create(app, TUNNEL);
  const page = await app.openPage({ route: `/campaigns/${id}` });
  const { button, panel, field, tab } = controlsOf(page);
  async function enter(subject: string, values: Record<string, string>) {
    await page.getByRole('heading', { name: `Measure ${subject}` }).waitFor();
    for (const [label, text] of Object.entries(values)) await field(label).fill(text);
    await page.keyboard.press('Enter');
  }

  await enter('the baseline', { CL: '0,68', CD: '85', CM: '−0.05' });
  await page.getByText('CD 85 looks like drag counts. As a coefficient it is 0.0085.').waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await enter('the baseline', { CD: '8.5e-3' });

  await enter('design #1', { CL: '0.7', CD: '0.00', CM: 'about' });
  await page.getByText('Not a number').waitFor();
  expect((await savedFile(button('Selig .dat'))).name).toBe('Tunnel-1.dat');
  await app.restart({ signal: 'SIGKILL' });
  expect(await field('CD').inputValue()).toBe('0.00');
  await enter('design #1', { CD: '0.0097', CM: '-0.06' });

  await page.getByRole('heading', { name: 'Measure design #2' }).waitFor();
  expect(await field('CD').inputValue()).toBe('');
  await field('The run failed, and gave no result').check();
  await enter('design #2', { 'What went wrong (optional)': HOSTILE });
  await button('Accept and evaluate').waitFor();

  await tab('Analysis');
  await button('Solve polars').click();
  await panel('Polars').getByRole('alert').getByText('no-such-xfoil').waitFor();
  await button('Correct #1…').click();
  await field('CD').fill('0.0079');
  await button('Save result').click();
  await panel('Operating points').getByText('-7.1 %').waitFor();
  await button('Save files').click();
  expect((await savedFile(button('History CSV'))).text).toContain(`"'=cmd() <img src=x onerror=""throw`);

  await tab('Journal');
  await panel('Corrections').getByText('CD 0.0097 → CD 0.0079').waitFor();
  const tried = (await settled(app, id)).observations.map(({ design }) => design);
  const t = [9, 10, 11].find((each) => tried.every((design) => design.t !== each));
  await pickFile(button('Import CSV…'), 'old.csv', 'm,t,CL,CD\n2,12,0.6,0.009');
  await page.getByText('The results were not imported').waitFor();
  await pickFile(button('Import CSV…'), 'old.csv', `Last winter\nm;t;CL;CD;CM\n3;${t};0,8;0,0070;-0,07`);
  await button('Import').click();
  await page.getByText('Took 1 result.').waitFor();

  const { baseline, observations, best } = await settled(app, id);
  expect(baseline?.points).toEqual([{ alpha: 4, cl: 0.68, cd: 0.0085, cm: -0.05, status: 'confirmed' }]);
  expect(observations.map(({ outcome }) => outcome.objective ?? outcome.cause)).toEqual([
    0.0079 / 0.0085,
    HOSTILE,
    0.007 / 0.0085,
  ]);
  expect(best).toBe(2);
}, 240_000);

test('a free-form tunnel takes a sheet and results in any order, a point that fails alone, and its baseline', async () => {
  await using app = await startApp();
  const id = await create(app, {
    ...TUNNEL,
    shape: { family: 'cst', baseline: 'naca2412' },
    points: [
      { name: 'Dash', cl: 0.36, re: 3e5, reScaling: 'sqrt-cl' },
      { name: 'Climb', cl: 0.9, re: 3e5 },
    ],
    objective: 'max-lift-to-drag',
    budget: { initial: 3, iterations: 0 },
  });
  const page = await app.openPage({ route: `/campaigns/${id}` });
  const { button } = controlsOf(page);
  const at = (point, within = page) => within.getByRole('group', { name: point });
  async function type(point, cd, within = page) {
    for (const [label, text] of Object.entries({ 'α (°)': '3', CD: cd, CM: '-0.05' }))
      await at(point, within).getByLabel(label, { exact: true }).fill(text);
  }
  const drags = async () =>
    (await settled(app, id)).observations.map(({ evaluation }) => evaluation.points.map(({ cd }) => cd));

  await at('Dash').getByText('Re 5e5').waitFor();
  const rows = csvParse((await savedFile(button('Blank sheet'))).text);
  const sheet = (cd2) =>
    csvFormat([{ ...rows[2], alpha1: 1, cd1: 0.008, cm1: -0.05, alpha2: 6, cd2, cm2: -0.05 }]);
  await pickFile(button('Import CSV…'), 'sheet.csv', sheet(0.09));
  await page.getByText('Design #3 at Climb: CD 0.09 is far from the predicted').waitFor();
  await button('Cancel').click();
  await pickFile(button('Import CSV…'), 'sheet.csv', sheet(0.012));
  await button('Import').click();
  await page.getByText('Took 1 result.').waitFor();
  expect(await settled(app, id)).toMatchObject({ best: 2 });

  await type('Dash', '0.0085');
  await page.getByLabel('Climb failed').check();
  await button('Save result').click();
  await page.getByRole('heading', { name: 'Measure design #2' }).waitFor();
  await expect
    .poll(() =>
      at('Dash')
        .getByLabel('α (°)')
        .evaluate((box) => box === document.activeElement),
    )
    .toBe(true);

  const dialog = page.getByRole('dialog');
  await button('Correct #1…').click();
  await dialog.getByLabel('Climb failed').uncheck();
  await type('Climb', '0.013', dialog);
  await page.keyboard.press('Enter');
  await dialog.waitFor({ state: 'hidden' });
  expect(await drags()).toEqual([
    [0.0085, 0.013],
    [0.008, 0.012],
  ]);

  await page.getByLabel('The run failed, and gave no result').check();
  await button('Save as failed').click();
  await button('Measure the baseline…').click();
  await type('Dash', '0.007', dialog);
  await type('Climb', '0.011', dialog);
  await page.keyboard.press('Enter');
  await page.getByText(/Nothing beat the baseline, which has L\/D 66.62: the best is 9.9 % worse/).waitFor();
}, 240_000);

test('a campaign that was made with another prior says so until it goes on', async () => {
  await using app = await startApp();
  const id = await create(app, { ...TUNNEL, evaluator: 'xfoil' });
  const { priorVersions } = await settled(app, id);
  const file = join(app.home, 'old.foilwright');
  const env = { FOILWRIGHT_HOME: app.home };
  await runCli(['export', id, '--out', file], env);
  writeFileSync(file, readFileSync(file, 'utf8').replace(priorVersions[0], 'older'));
  const { campaign } = JSON.parse((await runCli(['import', file, '--json'], env)).stdout);

  const page = await app.openPage({ route: `/campaigns/${campaign}` });
  const notice = page.getByText('another version of the prior');
  await notice.waitFor();
  await controlsOf(page).button('Accept and evaluate').click();
  await notice.waitFor({ state: 'hidden' });
});
