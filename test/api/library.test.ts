import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { bestOf } from '../../src-shared/campaign/best.ts';
import { nextStep } from '../../src-shared/campaign/progress.ts';
import { designsOf, lookedUp, openTestEngine } from '../support/engine.ts';

const short = lookedUp({ initial: 4, iterations: 4 });
const exported = async (engine, id) => (await engine.request('GET', `/campaigns/${id}/export`)).text();

async function forkAt(engine, parent, seq) {
  const { campaign } = await engine.call('POST', `/campaigns/${parent}/fork`, { seq });
  await engine.services.driver.ended(campaign);
  return campaign;
}

test.each(['auto', 'cycle-3'])(
  'under %s, a fork from any step with no edit repeats its parent',
  async (strategy) => {
    const engine = openTestEngine();
    const parent = await engine.create(lookedUp({ initial: 2, iterations: 2 }), { strategy, seed: 3 });
    await engine.answer(parent, {}, 9);
    await engine.act(parent, 'extend', { designs: 1 });
    const whole = await engine.answer(parent);
    for (let seq = 1; seq <= whole.seq; seq++) {
      const fork = await engine.act(await forkAt(engine, parent, seq), 'resume', { unattended: 9 });
      expect(fork.observations).toEqual(whole.observations);
      expect(fork.rounds.map(({ advice }) => advice)).toEqual(whole.rounds.map(({ advice }) => advice));
    }
  },
);

test('an export replays in an empty data folder, and forks there, with no XFOIL', async () => {
  const here = openTestEngine();
  const id = await here.create({ ...short, evaluator: 'xfoil', points: [{ alpha: 4, re: 6e5 }] });
  const state = await here.answer(id, {}, 9);
  const pressures = await here.call('GET', `/campaigns/${id}/pressures/${state.best}`);
  expect(pressures.pressures[0].cp.length).toBeGreaterThan(100);

  vi.stubEnv('FOILWRIGHT_XFOIL', 'no-such-solver');
  const there = openTestEngine();
  const { campaign } = await there.call('POST', '/import', await exported(here, id));
  expect(there.state(campaign)).toEqual(state);
  expect(await there.call('GET', `/campaigns/${campaign}/pressures/${state.best}`)).toEqual(pressures);
  const fork = await there.answer(await forkAt(there, campaign, state.rounds[0].review.seq), {}, 9);
  expect(designsOf(fork)).toEqual(designsOf(state));
});

test('a file that is no whole export of this version is refused, and nothing is stored', async () => {
  const engine = openTestEngine();
  const text = await exported(engine, await engine.create(short));
  const file = JSON.parse(text);
  for (const [bad, cause] of [
    ['name: Glider', 'not a Foilwright campaign'],
    [text.slice(0, 900), 'cut short'],
    [{ ...file, version: file.version + 1 }, 'newer Foilwright'],
    [{ ...file, entries: file.entries.toSpliced(2, 1) }, 'event 4 follows event 2'],
    [text.replace('"design":{"m":', '"design":{"n":'), 'm is missing'],
    [{ ...file, attachments: { 'polars/baseline': 3 } }, 'attachment'],
  ]) {
    await expect(engine.call('POST', '/import', bad)).rejects.toThrow(cause);
  }
  expect(await engine.call('GET', '/campaigns')).toHaveLength(1);
});

test('a mangled export is imported or refused, never a crash', async () => {
  const engine = openTestEngine();
  const id = await engine.create(short, { strategy: 'cycle-3', shortlistSize: 2 });
  await engine.answer(id, { hypothesis: 'Thin.', region: { t: { min: 8, max: 10 } }, lock: true }, 1);
  const text = await exported(engine, id);
  const values = [...text.matchAll(/(?<=[:[,])(-?[\d.]+|"[^"]*"(?!:)|null|true|false|\[\]|\{\})/g)];
  const junk = fc.constantFrom(
    '-1',
    '0',
    '99',
    '1e308',
    '0.5',
    '""',
    '"baseline"',
    '"finished"',
    'null',
    '[]',
    '{}',
  );
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...values), junk, async (found, value) => {
      const mangled = text.slice(0, found.index) + value + text.slice(found.index + found[0].length);
      expect([200, 400]).toContain((await engine.request('POST', '/import', mangled)).status);
    }),
    { seed: 2, numRuns: 250 },
  );
});

test('a campaign is renamed, deleted and brought back whole', async () => {
  const engine = openTestEngine();
  const id = await engine.create(short);
  const state = await engine.act(id, 'rename', { name: `Rob'); DROP TABLE "events"` });
  expect(await engine.call('GET', '/campaigns')).toMatchObject([
    { name: state.name, status: 'review', evaluations: 4 },
  ]);
  await engine.call('DELETE', `/campaigns/${id}`);
  expect(await engine.call('GET', '/campaigns')).toEqual([]);
  expect(await engine.act(id, 'restore')).toEqual(state);
});

test('a new campaign keeps the old results that still apply, judged by its own limits', async () => {
  const engine = openTestEngine();
  const from = await engine.create(lookedUp({ initial: 30, iterations: 0 }), { init: 'lhs' });
  const old = engine.state(from).observations;
  const carried = async (change) => {
    const state = engine.state(
      await engine.create({ ...lookedUp({ initial: 1, iterations: 0 }), ...change }, {}, { from }),
    );
    return { state, kept: state.observations.filter(({ chosenBy }) => chosenBy === 'imported') };
  };

  const narrowed = await carried({ shape: { ...short.shape, t: { min: 8, max: 12, step: 1 } } });
  expect(designsOf(narrowed.state)).toEqual(designsOf({ observations: old }).filter(({ t }) => t <= 12));

  const atSix = await carried({ points: [{ ...short.points[0], alpha: 6 }] });
  const expected = old.filter(({ design }) => design.alpha === 6);
  expect(expected.length).toBeGreaterThan(0);
  expect(atSix.kept.map(({ outcome }) => outcome)).toEqual(expected.map(({ outcome }) => outcome));

  const thick = await carried({ constraints: { thickness: { min: 0.165 } } });
  expect(thick.kept).toHaveLength(30);
  expect(bestOf(thick.state).design.t).toBeGreaterThanOrEqual(17);

  const otherFlow = await carried({ evaluator: 'xfoil', points: [{ ...short.points[0], re: 2e6 }] });
  expect([otherFlow.kept, nextStep(otherFlow.state)]).toEqual([[], 'finished']);
});

test("an import may spend no more than this machine's cap, and holds no more than a campaign may", async () => {
  const engine = openTestEngine();
  const text = await exported(engine, await engine.create(short, { spendingCap: 9000 }));
  const { campaign } = await engine.call('POST', '/import', text);
  expect(engine.state(campaign).method.spendingCap).toBe(5);
  const tooLong = text.replace('"iterations":4', '"iterations":20000');
  await expect(engine.call('POST', '/import', tooLong)).rejects.toThrow('over 20000 designs');
});

test('a fork from before a cap was lowered, as on import, keeps to the lower cap', async () => {
  const engine = openTestEngine();
  const text = await exported(engine, await engine.create(short, { spendingCap: 9000 }));
  const { campaign } = await engine.call('POST', '/import', text);
  const fork = await engine.call('POST', `/campaigns/${campaign}/fork`, { seq: 1 });
  expect(engine.state(fork.campaign).method.spendingCap).toBe(5);
});
