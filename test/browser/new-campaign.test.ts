import type { Page } from 'playwright-core';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { parse } from 'yaml';
import { nacaSection } from '../../src-shared/airfoil/naca.ts';
import { fold } from '../../src-shared/campaign/fold.ts';
import { type App, startApp } from '../support/app.ts';
import { type ClaudeStandIn, startClaudeStandIn } from '../support/claude-stand-in.ts';
import { dropFiles, pickFile, savedFile, seriousFindings } from '../support/page.ts';
import { controlsOf } from '../support/served.ts';

const COORDINATES_IN_MM = [
  'My wing',
  ...nacaSection({ m: 3, p: 4, t: 10 }).map(([x, y]) => `${250 * x} ${250 * y}`),
].join('\n');
const GLIDER = `name: Mine
shape: {family: cst, baseline: wing.dat}
points: [{cl: 0.5, re: 3e5}]
objective: min-drag`;

let claude: ClaudeStandIn;
let app: App;
let page: Page;

beforeAll(async () => {
  claude = await startClaudeStandIn();
  app = await startApp(claude.env);
  page = await app.openPage({ route: '/new', viewport: { width: 1280, height: 720 } });
});
beforeEach(async () => {
  await goTo('/new');
  await button('Clear').click();
});
afterAll(async () => {
  await app.stop();
  await claude.close();
});

const { button, field, goTo, panel } = controlsOf(() => page);
const point = (number: number) => page.getByRole('group', { name: `Point ${number}` });
const choose = (name: string) => page.getByRole('menuitem', { name }).click();
const savedProblem = async () => parse((await savedFile(button('Save problem'))).text);

async function start() {
  await button('Start campaign').click();
  await page.waitForURL(/#\/campaigns\/.+/);
  const id = page.url().split('/').at(-1);
  const { entries } = await (await app.fetch(`/api/campaigns/${id}`)).json();
  return { id, state: fold(entries) };
}

test('a dropped section, three points and limits in % of chord survive a reload and save as a file', async () => {
  await dropFiles(page, { 'wing.dat': COORDINATES_IN_MM });
  await page.getByText('Scaled the chord from 250 to 1.').waitFor();
  await panel('Preview').getByText('CST fit error').waitFor();
  const notice = await page.getByRole('alert').filter({ hasText: 'starts from wing.dat' }).boundingBox();
  expect(notice.y + notice.height).toBeLessThan((await panel('Preview').boundingBox()).y);
  await point(1).getByLabel('Re', { exact: true }).fill('400,000');
  await button('Add point').click();
  await button('Add point').click();
  await point(3).getByRole('button', { name: 'Trips and aim' }).click();
  await point(3).getByRole('button', { name: 'Other limit' }).click();
  await choose('Pitching moment');
  await point(3).getByLabel('CM at least').fill('-0,1');
  await point(3).getByLabel('Trip, upper').fill('7');
  await field('Thickness at least').fill('8.1');
  await page.reload();

  expect(await savedProblem()).toMatchObject({
    shape: { family: 'cst', baseline: { name: 'My wing' } },
    points: [
      { cl: { from: 0.3, to: 0.8 }, re: 4e5 },
      { cl: { from: 0.8, to: 1 } },
      { cl: { from: 1, to: 1.2 }, re: 4e5, tripTop: 0.07, cm: { min: -0.1 } },
    ],
    constraints: { thickness: { min: 0.081 } },
  });
  expect(await seriousFindings(page)).toEqual([]);
});

test('faults and contradictions are named beside their fields, and block the start', async () => {
  await field('Thickness at least').fill('70');
  await panel('Shape limits').getByText('At most 60').waitFor();
  await field('Thickness at least').fill('25');
  await panel('Shape limits').getByText('No shape within the bounds meets this limit').waitFor();
  await field('Thickness at least').fill('');
  await point(1).getByLabel('Ncrit').fill('nine');
  await page.reload();
  await point(1).getByText('Not a number').waitFor();
  expect(await button('Start campaign').isDisabled()).toBe(true);
  await button('Show me').click();
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.type('9');
  await expect.poll(() => button('Start campaign').isEnabled()).toBe(true);
});

test('a number is read by its field, and text that cannot be read stays with its point until it is mended', async () => {
  await button('Add point').click();
  await point(2).getByLabel('Weight').fill('2,750');
  await point(2).getByLabel('CL to').fill('1,125');
  await point(2).getByLabel('Re', { exact: true }).fill('350k');
  await field('Thickness at least').fill('9%');
  await field('t to').fill('14 %');
  await field('Camber at most').fill('some');
  await button('Remove point 1').click();
  await page.reload();

  await point(1).getByText('Write 2.75 or 2750').waitFor();
  expect(await field('Camber at most').inputValue()).toBe('some');
  await field('Camber at most').fill('');
  await point(1).getByLabel('Weight').fill('2,75');
  const { points, constraints, shape } = await savedProblem();
  expect(points).toMatchObject([{ cl: { to: 1.125 }, re: 350_000, weight: 2.75 }]);
  expect([constraints, shape.t.max]).toEqual([{ thickness: { min: 0.09 }, buildable: true }, 14]);
});

test('every choice brings back what was typed under it, also after a reload', async () => {
  const flap = page.getByLabel('Plain flap');
  await field('CL from').fill('0.15');
  await field('At').selectOption('cl');
  await field('CL').fill('0.85');
  await button('Vary CL').click();
  await field('CL to').fill('0.95');
  await field('m to').fill('4');
  await flap.check();
  await field('Hinge at').fill('82');
  await field('Flap').fill('3');
  await field('Strategy').selectOption('cycle');
  await field('k').fill('7');
  await field('Evaluator').selectOption('command');
  await field('Program').fill('my-solver');
  const typed = await savedProblem();

  await button('Vary CL').click();
  await field('At').selectOption('alpha');
  await flap.uncheck();
  await page.getByText('Free form (CST)').click();
  await field('Strategy').selectOption('auto');
  await field('Evaluator').selectOption('manual');
  await page.reload();
  expect(await savedProblem()).toMatchObject({ shape: { family: 'cst' }, points: [{ alpha: 4 }] });

  await field('At').selectOption('cl-band');
  expect(await field('CL from').inputValue()).toBe('0.15');
  await field('At').selectOption('cl');
  expect(await field('CL').inputValue()).toBe('0.85');
  await button('Vary CL').click();
  await page.getByText('NACA four-digit').click();
  await flap.check();
  await field('Strategy').selectOption('cycle');
  await field('Evaluator').selectOption('command');
  expect(await savedProblem()).toEqual(typed);
  expect(await field('k').inputValue()).toBe('7');
});

test('a good section clears the fault of a bad one, and is searched from unless it is only to compare with', async () => {
  await field('m to').fill('4');
  await pickFile(button('Open coordinates…'), 'notes.dat', 'Only words here');
  await page.getByText('The coordinates were not read').waitFor();
  await dropFiles(page, { 'wing.dat': COORDINATES_IN_MM });
  await page.getByText('The coordinates were not read').waitFor({ state: 'detached' });
  await field('Order').waitFor();

  await page.getByRole('button', { name: 'Only compare with it' }).last().click();
  expect((await savedProblem()).shape).toMatchObject({ m: { max: 4 }, baseline: { name: 'My wing' } });
});

test('a problem file asks for the baseline that it names, and opening it can be undone', async () => {
  await field('Name').fill('Half done');
  await pickFile(button('Open problem…'), 'mine.yaml', GLIDER);
  await pickFile(button('Open the baseline…'), 'wing.dat', COORDINATES_IN_MM);
  await expect.poll(() => field('Baseline').inputValue()).toBe('My wing');
  await page
    .getByRole('alert')
    .filter({ hasText: 'Opened mine.yaml' })
    .getByRole('button', { name: 'Undo' })
    .click();
  expect(await field('Name').inputValue()).toBe('Half done');
});

test('a command must be allowed, and again after any change', async () => {
  const allow = page.getByLabel('Allow this command');
  await field('Evaluator').selectOption('command');
  await field('Program').fill('my-solver');
  expect(await button('Start campaign').isDisabled()).toBe(true);
  await allow.check();
  expect(await button('Start campaign').isEnabled()).toBe(true);
  await page.getByLabel('Arguments').fill('--case\nmy wing');
  await page.getByText('"my-solver" "--case" "my wing"').waitFor();
  expect(await allow.isChecked()).toBe(false);
  expect(await button('Start campaign').isDisabled()).toBe(true);
});

test('with a key Claude advises, and is given the roles and context as written', async () => {
  await goTo('/new?example=paper-benchmark');
  await expect.poll(() => field('Name').inputValue()).toBe('Paper benchmark');
  expect(await field('Starts').inputValue()).toBe('random');
  await field('Strategy').selectOption('cycle');
  await field('Starts').selectOption('diamond');
  await field('Role of Proposer 2').fill('Favour thin sections.');
  await page.getByText('What Claude is told').click();
  expect(await field('Domain context').inputValue()).toContain('Re 1,000,000');
  await field('Domain context').fill('My own context.');
  await page.getByText(/About \d+ calls to Claude/).waitFor();
  expect(await seriousFindings(page)).toEqual([]);

  expect((await start()).state.method).toMatchObject({
    advisor: 'claude',
    strategy: 'cycle-3',
    init: 'diamond',
    roles: { 'proposer-2': 'Favour thin sections.' },
    context: 'My own context.',
  });
});

test('earlier results come from a CSV, and carry over to a narrower campaign where they still apply', async () => {
  await field('At').selectOption('cl');
  await field('Evaluator').selectOption('manual');
  await field('Strategy').selectOption('gp-only');
  await pickFile(button('Import earlier results…'), 'tunnel.csv', 'm,p,t\n2,4,12');
  await panel('Results').getByRole('alert').getByText('tunnel.csv').waitFor();
  await dropFiles(page, { 'slip.csv': 'm,p,t,alpha,cd,cm\n2,4,12,3,O.008,-0.05' });
  await panel('Results').getByRole('alert').getByText('slip.csv, line 2').waitFor();
  await dropFiles(page, { 'tunnel.csv': 'm;p;t;alpha;cd;cm\n2;4;12;3,1;0,008;-0,05\n5;4;9;0,4;0,007;-0,12' });
  await page.getByText('2 earlier results from tunnel.csv').waitFor();
  const first = await start();
  expect(first.state.observations).toHaveLength(2);

  await goTo(`/new?from=${first.id}`);
  await field('m to').fill('3');
  const { state } = await start();
  expect(state.observations.map(({ design }) => design)).toEqual([{ m: 2, p: 4, t: 12 }]);
});
