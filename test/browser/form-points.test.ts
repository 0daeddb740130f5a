import type { Page } from 'playwright-core';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { listExamples } from '../../src-main/files/load-problem.ts';
import { keysOf, typeOf } from '../../src-shared/formats/field-types.ts';
import { problemSchema } from '../../src-shared/problem/schema.ts';
import { type App, startApp } from '../support/app.ts';
import { pickFile, savedFile, seriousFindings } from '../support/page.ts';
import { controlsOf } from '../support/served.ts';

let app: App;
let page: Page;

beforeAll(async () => {
  app = await startApp();
  page = await app.openPage({ route: '/new', viewport: { width: 1280, height: 720 } });
});
beforeEach(() => button('Clear').click());
afterAll(() => app.stop());

const { button, field } = controlsOf(() => page);
const point = (number: number) => page.getByRole('group', { name: `Point ${number}` });
const choose = (name: string | RegExp) => page.getByRole('menuitem', { name }).click();
const savedProblem = async () => parse((await savedFile(button('Save problem'))).text);

const EVERY_KEY = problemSchema.parse(
  parse(`
name: Every key
description: All that a file can state.
shape: {family: cst, baseline: naca23012, order: 9, freedom: 1.7, symmetric: false, trailingEdgeGap: 0.0035, flap: {hinge: 0.77}}
points:
  - name: Clean
    cl: {from: 0.21, to: 0.93}
    re: 4.1e5
    reScaling: sqrt-cl
    mach: 0.13
    ncrit: 7.5
    flap: {min: -3, max: 5, step: 2}
    weight: 2.5
    cm: {min: baseline, max: -0.011}
    cd: {min: 0.0012, max: 0.031}
    clMax: baseline
    stallMargin: {min: 3.5}
    stallAlpha: {max: 19}
    cpMin: {min: -4.2}
    hingeMoment: {min: -0.021}
    resultingAlpha: {max: 8.5}
  - {alphaOf: Clean, re: 3.3e5, tripTop: 0.06, tripBottom: 0.12, weight: 0, liftToDrag: {min: 14}, resultingCl: {min: 0.11}}
  - {alpha: {from: 1.5, to: 4.5}, re: 2.2e5, objective: max-transitionTop, transitionBottom: 0.87, endurance: {min: 22}}
  - {cl: 0.64, re: 5e5, transitionTop: {min: 0.34}, target: {liftToDrag: 74, cm: {min: -0.071, max: -0.032}, cd: baseline}}
objective: min-absolute-drag
constraints:
  thickness: 0.118
  thicknessPosition: {min: 0.23, max: 0.37}
  camber: baseline
  camberPosition: {max: 0.57}
  noseRadius: {min: 0.0065}
  trailingEdgeAngle: {min: 6.5}
  thicknessAt: [{x: 0.72, min: 0.028, max: baseline}]
  area: {min: 0.061}
  ixx: {min: 0.000041}
  iyy: {max: 0.0083}
  reversals: {upper: 7, lower: 8}
  ripples: {lower: 4}
  buildable: false
budget: {initial: 6, iterations: 33}
`),
);

function numbersIn(value: unknown): number[] {
  if (typeof value === 'object') return Object.values(value).flatMap(numbersIn);
  return typeof value === 'number' ? [value] : [];
}

test('every key of a problem file is in view, and is saved as it was opened', async () => {
  const { shape, points, constraints } = problemSchema.shape;
  const keys = (schema) => keysOf([typeOf(schema)]).sort();
  expect(Object.keys(EVERY_KEY.shape).sort()).toEqual(keys(shape.options[1]));
  expect(Object.keys(Object.assign({}, ...EVERY_KEY.points)).sort()).toEqual(keys(points.element));
  expect(Object.keys(EVERY_KEY.constraints).sort()).toEqual(keys(constraints));

  await pickFile(button('Open problem…'), 'every.yaml', stringify(EVERY_KEY));
  await expect.poll(() => field('Name').inputValue()).toBe('Every key');
  await page.reload();
  expect(await savedProblem()).toEqual(EVERY_KEY);

  const boxes = await page.locator('input').evaluateAll((all) => all.map((box) => box.value));
  const isShown = (number: number) =>
    boxes.some((text) => [1, 100, 1e6].some((scale) => Math.abs(Number(text) - scale * number) < 1e-6));
  expect(numbersIn(EVERY_KEY).filter((number) => !isShown(number))).toEqual([]);
  for (const box of ['CM at least', 'CLmax at least', 'Target CD at most', 'Camber exactly'])
    expect(await field(box).inputValue()).toBe('baseline');
  expect(await point(3).getByLabel('Aim', { exact: true }).inputValue()).toBe('max-transitionTop');
  expect(await seriousFindings(page)).toEqual([]);
});

test('limits of each form and a target are made by keyboard, and blank ones are left out', async () => {
  const pick = async (menu: string, item: string) => {
    await button(menu).first().press('Enter');
    await page.getByRole('menuitem', { name: item }).press('Enter');
    await page.getByRole('menu').waitFor({ state: 'detached' });
  };
  await pick('Stall limit', 'Angle of the stall');
  await pick('Stall limit', 'Greatest lift');
  await page.keyboard.type('Baseline');
  await page.getByRole('alert').getByText('the shape has no baseline').waitFor();
  await field('Baseline to compare with (optional)').fill('NACA 2412');
  await field('Thickness at least').fill('11');
  await pick('Kind of Thickness limit', 'One value');
  await pick('Kind of Camber limit', "At least the baseline's");
  await button('Trips and aim').press('Enter');
  await field('Aim').selectOption('target');
  expect(await button('Save problem').isDisabled()).toBe(true);
  await field('Target L/D at least').fill('80');

  const { points, constraints } = await savedProblem();
  expect(points[0]).toMatchObject({ clMax: { min: 'baseline' }, target: { liftToDrag: 80 } });
  expect(points[0]).not.toHaveProperty('stallAlpha');
  expect(constraints).toEqual({ thickness: 0.11, camber: { min: 'baseline' }, buildable: true });
});

test('a point keeps to the one whose angle it takes, through any renaming, and takes over when that is removed', async () => {
  await point(1).getByLabel('Label', { exact: true }).fill('Clean');
  await button('Add point').click();
  await button('Add point').click();
  await point(3).getByLabel('At', { exact: true }).selectOption('alphaOf');
  await field('The angle of').selectOption({ label: 'Point 2' });
  expect((await savedProblem()).points).toMatchObject([{}, { name: 'Point 2' }, { alphaOf: 'Point 2' }]);

  const { text } = await savedFile(button('Save problem'));
  await button('Clear').click();
  await pickFile(button('Open problem…'), 'mine.yaml', text);
  await point(2).getByLabel('Label', { exact: true }).fill('');
  await point(2).getByLabel('Label', { exact: true }).pressSequentially('Clean and slow');
  await button('Remove point 1').click();
  expect((await savedProblem()).points).toMatchObject([{}, { alphaOf: 'Clean and slow' }]);

  await button('Remove point 1').click();
  const { points } = await savedProblem();
  expect(points).toMatchObject([{ cl: { from: 0.8, to: 1 } }]);
  expect(points[0]).not.toHaveProperty('alphaOf');
});

test('the calculator fills a band from speeds in air, and a cavitation limit in water', async () => {
  const open = (number: number) =>
    point(number).getByRole('button', { name: 'From chord and speed…' }).click();
  await button('Add point').click();
  await open(1);
  await field('Chord').fill('-250');
  await page.getByRole('dialog').getByText('Above 0').waitFor();
  await field('Chord').fill('250');
  await field('Speed').fill('36');
  await field('Speed up to').fill('72');
  await field('Unit of speed').selectOption('km/h');
  await field('Wing loading').fill('4000');
  await page.getByText('No operating point can have these').waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await field('Wing loading').fill('50');
  await page.keyboard.press('Enter');

  await open(2);
  await page.getByText('Sea water').click();
  await field('Unit of speed').selectOption('knots');
  await field('Speed up to').fill('');
  await field('Wing loading').fill('');
  await field('Depth').fill('0,5');
  await button('Fill the point').click();
  expect((await savedProblem()).points).toMatchObject([
    { cl: { from: 0.2, to: 0.801 }, re: 153_000, reScaling: 'sqrt-cl', mach: 0.044 },
    { cl: { from: 0.8, to: 1 }, re: 3_890_000, reScaling: 'fixed', mach: 0, cpMin: { min: -0.595 } },
  ]);
});

test('each template fills the form with a problem that can start', async () => {
  for (const { problem } of listExamples()) {
    await button('Templates').click();
    await choose(new RegExp(`^${problem.name}`));
    await expect.poll(() => field('Name').inputValue()).toBe(problem.name);
    expect(await savedProblem()).toEqual(problem);
    expect(await button('Start campaign').isEnabled()).toBe(true);
  }
});
