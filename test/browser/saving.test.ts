import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type App, startApp } from '../support/app.ts';
import { seriousFindings } from '../support/page.ts';
import { answer, controlsOf, create, settled } from '../support/served.ts';

let app: App;
let page: Page;
let id: string;
let ui: ReturnType<typeof controlsOf>;

beforeAll(async () => {
  app = await startApp();
  const problem = {
    name: 'A thermal duration glider with a very long name, on its second wing',
    shape: { family: 'naca4', m: 2, p: 4, t: { min: 8, max: 16 }, flap: { hinge: 0.75 } },
    points: [{ name: 'Thermalling', cl: 0.8, re: 4e5, flap: 4 }],
    objective: 'min-drag',
    budget: { initial: 2, iterations: 1 },
  };
  id = await create(app, problem, { init: 'random', seed: 1 });
  page = await app.openPage({ route: `/campaigns/${id}`, viewport: { width: 1280, height: 720 } });
  ui = controlsOf(page);
});
afterAll(() => app.stop());

const shownIn = (label: string) => page.getByRole('combobox', { name: label, exact: true });
const expectShown = (label: string, index: number | null) =>
  expect.poll(() => shownIn(label).inputValue()).toMatch(new RegExp(`^#${Number(index) + 1} `));

async function pick(label: string, index: number): Promise<void> {
  await shownIn(label).click();
  await page.getByRole('option', { name: new RegExp(`^#${index + 1} `) }).click();
}

async function saved(button: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), ui.button(button).click()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), 'utf8') };
}

test('a sketch outlasts a new best and a reload, and leaves the other views on the best', async () => {
  const before = await settled(app, id);
  await ui.tab('Explore');
  await ui.field('Thickness, typed').fill('13');
  const { best, observations } = await answer(app, id);
  expect(best).not.toBe(before.best);
  await ui.tab('Analysis');
  await expectShown('Design', best);

  await ui.tab('Explore');
  await expectShown('From', before.best);
  const other = observations.findIndex(({ index }) => index !== best && index !== before.best);
  await pick('From', other);
  await ui.field('Thickness, typed').fill('14.5');
  await page.reload();
  await expectShown('From', other);
  expect(Number(await ui.field('Thickness, typed').inputValue())).toBe(14.5);
});

test('the best opens for export, with a section and a polar that agree', async () => {
  const { best } = await settled(app, id);
  await ui.tab('Analysis');
  await pick('Design', best === 0 ? 1 : 0);
  await ui.tab('Steer');
  await page.getByRole('link', { name: 'Analyse and export it' }).click();
  await expectShown('Design', best);

  await ui.button('Save files').click();
  const [section, polar] = [await saved('Selig .dat'), await saved('XFOIL polar')];
  const title = section.text.split('\n')[0];
  expect(title).toMatch(new RegExp(` ${Number(best) + 1} Thermalling flap 4 down$`));
  expect(polar.text).toContain(`polar for: ${title}\n`);
  expect([section.name, polar.name]).toEqual(
    ['.dat', '-polar.txt'].map((end) => title.replaceAll(' ', '-') + end),
  );
  expect((await saved('History CSV')).name).toMatch(/-history\.csv$/);

  await ui.field('Flap').selectOption('Flap neutral');
  expect((await saved('Selig .dat')).name).toMatch(new RegExp(`-${Number(best) + 1}\\.dat$`));
  expect(await ui.button('XFOIL polar').isDisabled()).toBe(true);

  await ui.field('Chord of DXF and SVG').fill('');
  await page.getByText('The chord must be from 1 to 100000 mm.').waitFor();
  expect(await ui.button('DXF').isDisabled()).toBe(true);
  expect(await seriousFindings(page)).toEqual([]);
});
