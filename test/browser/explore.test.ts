import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { saveLongCampaign } from '../../bench/screen/long-campaign.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { problemWith } from '../shapes/problems.ts';
import { type App, startApp } from '../support/app.ts';
import { seriousFindings } from '../support/page.ts';
import { controlsOf, settled } from '../support/served.ts';

const flapped = problemWith({
  shape: { family: 'cst', baseline: 'naca2410', flap: { hinge: 0.75 } },
  points: [
    { name: 'Run', cl: 0.3, re: 6e5 },
    { name: 'Climb', cl: 0.9, re: 4e5, flap: { min: 0, max: 8 } },
  ],
  objective: 'min-drag',
  constraints: { thickness: { min: 0.09 } },
});
const symmetric = problemWith({
  shape: { family: 'cst', baseline: 'naca0012', symmetric: true },
  points: [{ cl: 0.3, re: 1e6 }],
  objective: 'min-drag',
  constraints: { thickness: 0.12 },
});

let app: App;
let page: Page;
const ids = { flapped: '', symmetric: '' };
const ui = controlsOf(() => page);

beforeAll(async () => {
  app = await startApp();
  ids.flapped = await saveLongCampaign(app.home, flapped, 5);
  ids.symmetric = await saveLongCampaign(app.home, symmetric, 5);
  page = await app.openPage({ viewport: { width: 1280, height: 720 } });
});
afterAll(() => app.stop());

async function sketchFromBaseline(id: string) {
  await ui.goTo(`/campaigns/${id}`);
  await ui.tab('Explore');
  await page.getByRole('combobox', { name: 'From' }).click();
  await page.getByRole('option', { name: /^Baseline/ }).click();
  if (await ui.button('Reset').isEnabled()) await ui.button('Reset').click();
  await answered();
}

const answered = () => page.locator('[aria-label=Predictions][aria-busy=false]').waitFor();
const slider = (name: string) => page.getByRole('slider', { name, exact: true });
const reading = async (name: string) => Number(await slider(name).getAttribute('aria-valuenow'));
const typed = async (name: string) => {
  await page.locator('[data-lagging=false]').waitFor();
  return Number(await ui.field(`${name}, typed`).inputValue());
};
const score = () =>
  ui
    .panel('Predicted')
    .getByText(/ ≈ [\d.]+ ± /)
    .textContent();
const polar = () => ui.panel('Predicted polar').locator('.js-line').last().getAttribute('d');

/** Gives how far the handle then is from the pointer. */
async function drag(name: string, up: number) {
  const middle = async () => {
    const { x, y, width, height } = await slider(name).boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const [x, y] = await middle();
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y - up, { steps: 3 });
  await answered();
  const [, reached] = await middle();
  await page.mouse.up();
  return Math.abs(reached - (y - up));
}

test('a lever changes its one thing, the polar follows, and a limit stops it', async () => {
  await sketchFromBaseline(ids.flapped);
  const before = { score: await score(), polar: await polar(), loading: await typed('Rear loading') };
  for (let press = 0; press < 5; press++) await slider('Rear loading').press('ArrowRight');
  await ui
    .panel('Section')
    .getByText(/^more rear loading \(\+0\.0[45]/)
    .waitFor();
  expect(await typed('Thickness')).toBeCloseTo(10, 1);
  await expect.poll(score).not.toBe(before.score);
  await expect.poll(polar, { timeout: 20_000 }).not.toBe(before.polar);

  await ui.field('Thickness, typed').fill('7');
  await page.getByText('Stopped by: thickness.').waitFor();
  await ui.field('Thickness, typed').blur();
  expect(await typed('Thickness')).toBeCloseTo(9, 1);
  expect(await ui.button('Send to the review').isEnabled()).toBe(true);
  expect(await seriousFindings(page)).toEqual([]);

  await ui.button('Undo').click();
  expect(await typed('Thickness')).toBeCloseTo(10, 1);
  await page.keyboard.press('Control+z');
  expect(await typed('Rear loading')).toBe(before.loading);
  await ui.button('Redo').click();
  expect(await typed('Rear loading')).toBeCloseTo(before.loading + 0.05, 2);
  await ui.button('Reset').click();
  expect(await typed('Rear loading')).toBe(before.loading);
});

test('a surface follows the pointer and the arrow keys, and a drag is undone as one', async () => {
  await sketchFromBaseline(ids.flapped);
  const [upper, lower] = ['Drag the upper surface', 'Drag the lower surface'];
  const before = { upper: await reading(upper), lower: await reading(lower) };
  expect(await drag(upper, 8)).toBeLessThan(1.5);
  const rise = (await reading(upper)) - before.upper;
  expect(rise).toBeGreaterThan(0.002);
  expect(Math.abs((await reading(lower)) - before.lower)).toBeLessThan(0.2 * rise);
  await ui.button('Undo').click();
  expect(await reading(upper)).toBeCloseTo(before.upper, 3);

  await slider(lower).press('Shift+ArrowRight');
  expect(await slider(lower).getAttribute('aria-valuetext')).toMatch(/at 60 % c$/);
  const aft = await reading(lower);
  await slider(lower).press('Shift+ArrowDown');
  expect(await reading(lower)).toBeCloseTo(aft - 0.0025, 4);

  expect(await drag(lower, 150)).toBeGreaterThan(20);
  await page.getByText(/Stopped by: /).waitFor();
  await ui
    .panel('Limits')
    .getByText(/^all met/)
    .waitFor();
});

test('the shape follows its pressure at a point with a flap, outlasts a reload, and is solved', async () => {
  await sketchFromBaseline(ids.flapped);
  await ui.field('Operating point').selectOption('Climb');
  await ui.field('Flap angle, Climb, typed').fill('4');
  await ui.panel('Section').getByText('With its flap set').waitFor();
  await answered();
  const [pressure, surface] = ['Drag the upper pressure', 'Drag the upper surface'];
  const before = await reading(surface);
  expect(await drag(pressure, 6)).toBeLessThan(1.5);
  expect(await reading(surface)).toBeGreaterThan(before);
  const cp = await reading(pressure);
  await slider(pressure).press('ArrowUp');
  await answered();
  expect(await reading(pressure)).toBeCloseTo(cp - 0.01, 2);

  const thickness = await typed('Thickness');
  await page.reload();
  await answered();
  expect(await typed('Thickness')).toBe(thickness);
  await ui.button('Send to the review').click();
  await ui.button(/^Accept/).click();
  await expect
    .poll(async () => (await settled(app, ids.flapped)).observations.length, { timeout: 60_000 })
    .toBe(6);
  const { chosenBy, design } = (await settled(app, ids.flapped)).observations[5];
  expect([chosenBy, design.flap2]).toEqual(['expert', 4]);
  expect(designSpace(flapped).measure(design).thickness).toBeCloseTo(thickness, 1);

  await ui.tab('Explore');
  await page.getByRole('combobox', { name: 'From' }).click();
  await page.getByRole('option', { name: /^#6.*, against / }).waitFor();
  await page.keyboard.press('Escape');
});

test('a symmetric section of exact thickness stays so, however it is shaped', async () => {
  await sketchFromBaseline(ids.symmetric);
  expect(await slider('Rear loading').count()).toBe(0);
  const start = await reading('Drag the upper surface');
  for (const shape of [
    () => drag('Drag the upper surface', 5),
    () => drag('Drag the lower pressure', 4),
    () => slider('Fullness, aft').press('ArrowRight'),
  ]) {
    await shape();
    await answered();
    expect(await reading('Drag the upper surface')).not.toBe(start);
    expect(await reading('Drag the lower surface')).toBeCloseTo(
      -(await reading('Drag the upper surface')),
      8,
    );
    expect(await typed('Thickness')).toBeCloseTo(12, 1);
  }
});
