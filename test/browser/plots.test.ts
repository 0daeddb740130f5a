import { buffer } from 'node:stream/consumers';
import type { Locator, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type App, startApp } from '../support/app.ts';
import { lookedUp } from '../support/engine.ts';
import { seriousFindings } from '../support/page.ts';
import { answer, controlsOf, create, HOSTILE, post } from '../support/served.ts';

let app: App;
let page: Page;
let campaigns: string[];
const requests: string[] = [];
const { panel, tab, goTo } = controlsOf(() => page);

beforeAll(async () => {
  app = await startApp();
  campaigns = [
    await create(app, { ...lookedUp(), name: HOSTILE }),
    await create(app, lookedUp(), { seed: 2 }),
  ];
  await answer(app, campaigns[0], {}, 2);
  page = await app.openPage();
  page.context().on('request', (request) => requests.push(request.url()));
});
afterAll(() => app.stop());

const plot = (name: string | RegExp) => page.getByRole('figure', { name }).first();
const ticksOf = async (figure: Locator) => (await figure.locator('.xtick').allTextContents()).sort();
const hasPlotly = () => requests.some((url) => /Plotly/.test(url));

async function pointAt(target: Locator, across = 0.5, down = 0.5): Promise<void> {
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await target.boundingBox();
  await page.mouse.move(x + across * width, y + down * height, { steps: 3 });
}

async function dragAcross(figure: Locator): Promise<void> {
  await pointAt(figure.locator('.nsewdrag'), 0.3, 0.3);
  await page.mouse.down();
  await pointAt(figure.locator('.nsewdrag'), 0.5, 0.7);
  await page.mouse.up();
}

test('a campaign opens without Plotly, which comes with the first plot', async () => {
  await goTo(`/campaigns/${campaigns[0]}`);
  await panel('Landscape').locator('[data-field] path').first().waitFor();
  await panel('Best so far').locator('svg[role=img] [data-kind=best]').waitFor();
  expect(hasPlotly()).toBe(false);
  await tab('Analysis');
  await plot(/^Curvature/)
    .locator('.js-line')
    .first()
    .waitFor({ state: 'attached' });
  expect(hasPlotly()).toBe(true);
});

test('a drag zooms, the zoom outlasts a redraw, and a double click resets it', async () => {
  const figure = plot(/^Curvature/);
  const whole = await ticksOf(figure);
  await dragAcross(figure);
  await expect.poll(() => ticksOf(figure)).not.toEqual(whole);
  const zoomed = await ticksOf(figure);
  expect(zoomed.map(Number).filter((tick) => !(tick > 0.28 && tick < 0.52))).toEqual([]);
  expect(await seriousFindings(page)).toEqual([]);
  expect(await ticksOf(figure)).toEqual(zoomed);
  await figure.locator('.nsewdrag').dblclick({ force: true });
  await expect.poll(() => ticksOf(figure)).toEqual(whole);
});

test('the keyboard zooms and resets, and no button shares the chart', async () => {
  const figure = plot(/^Outlines/);
  const buttons = figure.getByRole('button');
  expect(await buttons.evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel))).toEqual([
    'Zoom in',
    'Zoom out',
    'Reset the view',
    'Save as a picture',
  ]);
  const whole = await ticksOf(figure);
  await buttons.first().press('Enter');
  await expect.poll(() => ticksOf(figure)).not.toEqual(whole);
  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await expect.poll(() => ticksOf(figure)).toEqual(whole);
  expect(await buttons.nth(2).evaluate((button) => button.matches(':focus'))).toBe(true);
});

test('the pointer names a design, and a click selects it', async () => {
  await tab('Insight');
  const figure = plot(/^Predicted against evaluated/);
  await pointAt(figure.locator('.point').first());
  const name = (await figure.locator('.hovertext').textContent()).match(/^#\d+/)[0];
  await page.mouse.down();
  await page.mouse.up();
  await page.getByRole('button', { name: new RegExp(`^${name} `), pressed: true }).waitFor();
});

test("a user's words stay text under the pointer, and a picture is saved offline", async () => {
  await goTo(`/compare?ids=${campaigns}`);
  const figure = plot(/^Best L\/D/);
  await pointAt(figure.locator('.point').last());
  expect(await figure.locator('.hovertext').textContent()).toContain(HOSTILE);

  await page.context().setOffline(true);
  const save = figure.getByRole('button', { name: 'Save as a picture' });
  const [download] = await Promise.all([page.waitForEvent('download'), save.click()]);
  await page.context().setOffline(false);
  expect(download.suggestedFilename()).toMatch(/^Best-L-D-against-evaluations[\w-]*\.png$/);
  const picture = await buffer(await download.createReadStream());
  expect([picture.toString('ascii', 1, 4), picture.readUInt32BE(16)]).toEqual(['PNG', 1800]);
  // The ground is opaque, and the first campaign's line is there in its colour.
  const colors = await page.evaluate(async (bytes) => {
    const image = await createImageBitmap(
      new Blob([Uint8Array.from(atob(bytes), (each) => each.charCodeAt(0))]),
    );
    const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
    pen.drawImage(image, 0, 0);
    return [...new Set(new Uint32Array(pen.getImageData(0, 0, image.width, image.height).data.buffer))];
  }, picture.toString('base64'));
  expect(colors[0]).toBe(0xffffffff);
  expect(colors).toContain(0xffc55724);
  expect(requests.filter((url) => /^http/.test(url) && !url.startsWith(app.address.origin))).toEqual([]);
});

test("a study's plots read out their cells, with methods' names as text", async () => {
  const methods = [{ name: '<b>A</b> %{x}', strategy: 'gp-only', init: 'random' }];
  const files = { 'study.yaml': JSON.stringify({ problem: 'paper-benchmark', repeats: 1, methods }) };
  const { study } = await post(app, '/studies', { files });
  await post(app, `/studies/${study}/start`);
  await goTo(`/studies/${study}`);
  const figure = plot(/^Share of starts/);
  await figure.locator('.ytick').getByText(methods[0].name).waitFor();
  await pointAt(figure.locator('.nsewdrag'));
  const reading = await figure.locator('.hovertext').textContent();
  expect(reading).toMatch(/^Share of starts \(%\): \d/);
  expect(reading).toContain(methods[0].name);
});
