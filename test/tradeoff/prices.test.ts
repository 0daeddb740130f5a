import { expect, test } from 'vitest';
import { fold } from '../../src-shared/campaign/fold.ts';
import { POINT_MEASURES } from '../../src-shared/measures/point.ts';
import { localThickness, SHAPE_MEASURES } from '../../src-shared/measures/shape.ts';
import { stepOf } from '../../src-shared/prices/easings.ts';
import { pricesIn } from '../../src-shared/prices/price.ts';
import { pricesInWords } from '../../src-shared/prices/words.ts';
import { openTestEngine } from '../support/engine.ts';
import { DIGITS, WING } from './jobs.ts';

const priceOf = (state, name) => pricesIn(state)?.find(({ measure }) => measure === name);

test('a step suits its measure and its bound', () => {
  expect(stepOf(SHAPE_MEASURES.thickness, 0.08)).toBe(0.005);
  expect(stepOf(localThickness(0.9), 0.013)).toBe(0.002);
  expect(stepOf(POINT_MEASURES.clMax, 1.3)).toBe(0.05);
  expect(stepOf(POINT_MEASURES.cm, 0)).toBe(0.005);
  expect(stepOf(POINT_MEASURES.liftToDrag, 121)).toBe(2);
});

test('a review is priced on request and the end unasked, with no solve, and the log keeps both', async () => {
  const engine = openTestEngine();
  const id = await engine.create(WING);
  const before = engine.state(id);
  expect(pricesIn(before)).toBeNull();

  const priced = await engine.act(id, 'prices');
  expect(priceOf(priced, 'thickness')).toMatchObject({ from: 0.11, to: 0.105, locked: false });
  expect(priceOf(priced, 'thickness').gain).toBeGreaterThan(0.003);
  expect(priceOf(priced, 'thickness').gain).toBeLessThan(0.06);
  expect(priceOf(priced, 'buildable')).toBeDefined();
  expect(pricesInWords(priced).lines).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^Thickness: 0\.5 % c thinner saves \d\.\d % drag$/),
      'CM: costs nothing here',
    ]),
  );
  expect(priced.solverRuns).toBe(before.solverRuns);
  expect((await engine.act(id, 'prices')).seq).toBe(priced.seq);

  const locked = await engine.answer(id, { region: { thickness: { min: 12, max: 13 } }, lock: true });
  expect(pricesIn(locked)).toBeNull();
  const finished = await engine.answer(id);
  expect(priceOf(finished, 'thickness')).toMatchObject({ from: 0.12, to: 0.115, locked: true });
  const { entries } = engine.services.library.read(id);
  expect(pricesIn(fold(entries.slice(0, priced.seq)))).toEqual(pricesIn(priced));
  const report = await (await engine.request('GET', `/campaigns/${id}/report`)).text();
  expect(report).toMatch(/Thickness, as locked.*0\.5 % c thinner saves/);
}, 120_000);

test('on a grid, a limit is eased until it lets in another level, and a locked digit has a price', async () => {
  const engine = openTestEngine();
  const id = await engine.create(DIGITS);
  const priced = await engine.act(id, 'prices');
  expect(priceOf(priced, 'thickness')).toMatchObject({ to: 0.11, step: '1 % c thinner' });
  expect(priceOf(priced, 'thickness').gain).toBeGreaterThan(0.005);

  const finished = await engine.answer(id, { region: { t: { min: 14, max: 15 } }, lock: true }, 1);
  expect(priceOf(finished, 't')).toMatchObject({ from: 14, to: 13, locked: true });
  expect(priceOf(finished, 't').gain).toBeGreaterThan(0.005);
  expect(priceOf(finished, 'thickness').gain).toBe(0);
}, 120_000);

test.each([
  [{ prior: false }, 'the prior is off'],
  [{ strategy: 'gp-only' }, "the paper's strategies use no prior"],
])('with %o it says why there is no price', async (method, cause) => {
  const engine = openTestEngine();
  const id = await engine.create({ ...DIGITS, budget: { initial: 3, iterations: 0 } }, method);
  expect(await engine.call('POST', `/campaigns/${id}/prices`)).toEqual({ prices: null });
  expect(pricesInWords(engine.state(id))).toEqual({ lines: [], note: expect.stringContaining(cause) });
});
