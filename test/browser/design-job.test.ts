import { expect, test } from 'vitest';
import { measureShape } from '../../src-shared/airfoil/features.ts';
import { nacaSection } from '../../src-shared/airfoil/naca.ts';
import { readCoordinates } from '../../src-shared/airfoil/read-coordinates.ts';
import { surfacesOf } from '../../src-shared/airfoil/surfaces.ts';
import { readResultsCsv } from '../../src-shared/formats/results-csv.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { startApp } from '../support/app.ts';
import { pickFile, savedFile, seriousFindings } from '../support/page.ts';
import { controlsOf, settled } from '../support/served.ts';

const SPREADSHEET = [
  'x;y',
  ...nacaSection({ m: 2, p: 4, t: 10 }).map(([x, y]) => `${180 * x};${180 * y}`),
].join('\r\n');

test('a designer imports a section, sets three points and a limit, narrows the thickness, and exports', async () => {
  await using app = await startApp();
  const page = await app.openPage({ route: '/new' });
  const { button, panel, field, tab } = controlsOf(page);

  await pickFile(button('Open coordinates…'), 'root rib.csv', SPREADSHEET);
  await button('Add point').click();
  await button('Add point').click();
  for (const [place, cl] of ['0.3', '0.6', '0.9'].entries()) {
    const point = page.getByRole('group', { name: `Point ${place + 1}` });
    await point.getByLabel('At', { exact: true }).selectOption('cl');
    await point.getByLabel('CL', { exact: true }).fill(cl);
  }
  await field('Thickness at least').fill('8');
  await field('Starting designs').fill('2');
  await field('Further designs').fill('2');
  await button('Start campaign').click();
  await button('Accept and evaluate').click();

  await panel('Iteration 2 of 2').getByLabel('Thickness to', { exact: true }).fill('9.6');
  await field('Thickness from').fill('9.2');
  await button('Accept and evaluate').click();
  await panel('Result').waitFor();
  const state = await settled(app, page.url().match(/campaigns\/(\w+)/)?.[1] ?? '');
  expect(state.problem.points.map(({ cl }) => cl)).toEqual([0.3, 0.6, 0.9]);
  const space = designSpace(state.problem);
  const narrowed = space.measure(state.observations[3].design).thickness;
  expect(narrowed).toBeGreaterThanOrEqual(9.2);
  expect(narrowed).toBeLessThanOrEqual(9.6);

  await tab('Analysis');
  const best = state.observations[state.best ?? -1];
  await panel('Operating points').getByText(best.evaluation.points[2].cd.toFixed(5)).first().waitFor();
  await panel('Limits')
    .getByRole('row', { name: /^Thickness \(% c\) ≥ 8\.0+ .* \+/ })
    .waitFor();
  await panel('Polars').locator('.scatterlayer .js-line').first().waitFor({ state: 'attached' });
  await button('Stop').waitFor({ state: 'detached' });
  await button('Save files').click();
  expect(await seriousFindings(page)).toEqual([]);

  const dat = await savedFile(button('Selig .dat'));
  const { thickness } = measureShape(surfacesOf(readCoordinates(dat.text, dat.name).section));
  expect(thickness).toBeGreaterThanOrEqual(0.08);
  expect(100 * thickness).toBeCloseTo(space.measure(best.design).thickness, 1);
  await field('Chord of DXF and SVG').fill('250');
  expect((await savedFile(button('DXF'))).text).toContain('\n250.00000\n');
  expect((await savedFile(button('SVG'))).text).toContain('chord 250 mm');
  const polar = await savedFile(button('XFOIL polar'));
  expect(polar.text.match(/^ +-?\d+\.\d{3} +-?\d\.\d{4} /gm)?.length).toBeGreaterThan(15);
  const history = readResultsCsv((await savedFile(button('History CSV'))).text, state.problem);
  expect(history.map(({ design }) => design)).toEqual(state.observations.map(({ design }) => design));
}, 300_000);

test('a fin with a band, a stall limit and symmetry is built in the form, and runs to a confirmed best', async () => {
  await using app = await startApp();
  const page = await app.openPage({ route: '/new', viewport: { width: 1280, height: 720 } });
  const { button, panel, field } = controlsOf(page);

  await page.getByLabel('Symmetric').check();
  expect(await field('m').inputValue()).toBe('0');
  await page.getByText('Free form (CST)').click();
  await field('Baseline').fill('NACA 1410');
  await field('CL from').fill('0');
  await field('CL to').fill('0.5');
  await button('Stall limit').click();
  await page.getByRole('menuitem', { name: 'Greatest lift' }).click();
  await field('CLmax at least').fill('0.9');
  await field('Thickness at least').fill('9');
  await field('Starting designs').fill('3');
  await field('Further designs').fill('1');
  await panel('Preview').getByText('symmetric').waitFor();
  await button('Start campaign').click();
  await button('Accept and evaluate').click();
  await panel('Result').waitFor();

  const state = await settled(app, page.url().match(/campaigns\/(\w+)/)?.[1] ?? '');
  const { design, evaluation } = state.observations[state.best ?? -1];
  const [band] = evaluation.points;
  expect(band.status).toBe('confirmed');
  expect(band.clMax).toBeGreaterThanOrEqual(0.9);
  expect(band.samples.at(0).alpha).toBeCloseTo(0, 1);
  expect(band.samples.at(-1).cl).toBeCloseTo(0.5, 2);
  const { upper, lower } = designSpace(state.problem).surfaces(design);
  expect(Math.max(...upper.map((y, station) => Math.abs(y + lower[station])))).toBeLessThan(1e-12);
}, 300_000);
