import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { mapValues, omit, range } from 'es-toolkit';
import { describe, expect, test } from 'vitest';
import { outcomeJson } from '../../src-main/cli/outcome.ts';
import { nextStep, restingStatus } from '../../src-shared/campaign/progress.ts';
import { conditionsOf } from '../../src-shared/campaign/subject.ts';
import { claudeForTest } from '../support/claude.ts';
import { openTestEngine } from '../support/engine.ts';
import { copyOf, SHOWN, STEERED } from './released.ts';

// 0.1.0 held a result back until those before it had come. It now counts at once; see the last test.
const NAMES = Object.keys(SHOWN.campaigns);
const IN_TURN = NAMES.filter((name) => name !== 'Out of turn');
const idOf = (name) => SHOWN.campaigns[name].replay.campaign;

async function openSteered() {
  const engine = openTestEngine(copyOf(STEERED));
  await engine.call('POST', `/campaigns/${idOf('Deleted')}/restore`);
  return engine;
}

function storedAttachments(id) {
  const database = new Sqlite(join(copyOf(STEERED), 'foilwright.db'));
  const rows = database.prepare('SELECT key, value FROM attachments WHERE campaign = ?').raw().all(id);
  database.close();
  return mapValues(Object.fromEntries(rows), (value) => JSON.parse(value));
}

async function expectAsShown(engine, id, name) {
  const { replay, ...figures } = SHOWN.campaigns[name];
  const state = engine.state(id);
  const shortlistOf = ({ reranked, review }) => review && engine.shortlist(id, reranked ?? review);
  expect(outcomeJson(replay.campaign, state)).toMatchObject(omit(replay, ['trail']));
  expect(state.rounds).toMatchObject(replay.trail);
  expect({
    steps: state.seq,
    baseline: state.baseline?.points ?? null,
    points: state.observations.map(({ evaluation }) => evaluation.points),
    shortlists: await Promise.all(state.rounds.map(shortlistOf)),
    lock: state.lock,
    notes: state.notes.map(({ text }) => text),
  }).toMatchObject(omit(figures, ['corrections']));
  expect(state.corrections.map(({ subject }) => subject)).toEqual(
    expect.arrayContaining(figures.corrections),
  );
  const unfiled = mapValues(engine.services.library.store.logs.attachments(id), (attached, key) =>
    /^(pressures|polars)/.test(key) ? attached.map(({ value }) => value) : attached,
  );
  expect(unfiled).toMatchObject(storedAttachments(replay.campaign));
}

/** Does whatever the campaign waits for, as its user would. */
async function finish(engine, id) {
  for (const _ of range(12)) {
    const state = engine.state(id);
    const step = nextStep(state);
    if (step === 'finished') break;
    if (step === 'review') await engine.answer(id, {}, 9);
    else if (step === 'enter-results') {
      const subject = state.pending[0].index;
      const points = conditionsOf(state, subject).map(({ given, value }) => ({
        ...{ status: 'confirmed', alpha: 4, cl: 0.7, cd: 0.011, cm: -0.05 },
        [given]: value,
      }));
      await engine.act(id, 'result', { subject, points });
    } else await engine.act(id, 'resume', { unattended: 9 });
  }
  return engine.state(id);
}

describe('a data folder of 0.1.0', () => {
  test('lists its campaigns as it did, and keeps its bin', async () => {
    const listed = await openTestEngine(copyOf(STEERED)).call('GET', '/campaigns');
    const inTurn = (rows) => rows.filter(({ name }) => IN_TURN.includes(name));
    expect(inTurn(listed)).toMatchObject(inTurn(SHOWN.list));
  });

  test.each(IN_TURN)('shows the figures of "%s" as they were', async (name) => {
    await expectAsShown(await openSteered(), idOf(name), name);
  });

  test('serves every transcript, pressure and polar', async () => {
    const engine = await openSteered();
    const [claude, flapped, polared] = ['With Claude', 'Flapped glider', 'Free angle'].map(idOf);
    const transcripts = storedAttachments(claude);
    expect(engine.state(claude).calls.length).toBeGreaterThan(10);
    for (const { seq } of engine.state(claude).calls) {
      const { transcript } = await engine.call('GET', `/campaigns/${claude}/transcripts/${seq}`);
      expect(transcript).toEqual(transcripts[`transcript/${seq}`]);
    }
    for (const subject of ['baseline', 0, 3]) {
      const { pressures } = await engine.call('GET', `/campaigns/${flapped}/pressures/${subject}`);
      expect(Object.values(storedAttachments(flapped))).toContainEqual(pressures);
    }
    const { polars } = await engine.call('GET', `/campaigns/${polared}/polars/${engine.state(polared).best}`);
    expect(Object.values(storedAttachments(polared))).toContainEqual(polars);
  });

  test.each(NAMES)('replays "%s" at every step, and runs it to its end', async (name) => {
    const claude = await claudeForTest();
    const engine = await openSteered();
    await engine.call('PUT', '/settings', { baseUrl: claude.url });
    await engine.call('PUT', '/key', { key: claude.connection.apiKey });
    const id = idOf(name);
    const log = engine.services.library.read(id);
    const before = log.state;
    for (const seq of range(1, before.seq + 1)) {
      const { observations } = log.stateAt(seq);
      expect(before.observations).toEqual(
        expect.arrayContaining(
          observations.map(({ index, design }) => expect.objectContaining({ index, design })),
        ),
      );
    }
    for (const { review } of before.rounds.filter(({ review }) => review)) {
      const { effects, subject } = await engine.call('POST', `/campaigns/${id}/survey`, { seq: review.seq });
      // A free form's survey names the design to discuss, in place of each axis's effect.
      expect(effects.length === 0).toBe(subject !== undefined);
    }

    const after = await finish(engine, id);
    expect([restingStatus(after), after.remaining]).toEqual(['finished', 0]);
    expect(after.observations).toEqual(expect.arrayContaining(before.observations));
    expect(after.baseline).toEqual(before.baseline);
  });

  test('counts a result that was entered out of turn', async () => {
    const engine = await openSteered();
    const { observations, pending } = engine.state(idOf('Out of turn'));
    expect(observations.map(({ index, outcome }) => [index, outcome.objective])).toEqual([
      [0, SHOWN.campaigns['Out of turn'].replay.best.objective],
      [2, 90],
    ]);
    expect(pending).toMatchObject([{ index: 1 }]);
    expect(await engine.call('GET', '/campaigns')).toContainEqual(
      expect.objectContaining({ name: 'Out of turn', evaluations: 2 }),
    );
  });
});

test.each([
  ['tunnel.foilwright', 'Tunnel'],
  ['what-if.foilwright', 'What if'],
])('the export %s of 0.1.0 shows its figures as they were, exported again too', async (file, name) => {
  let text = readFileSync(join(STEERED, file), 'utf8');
  for (const engine of [openTestEngine(), openTestEngine()]) {
    await engine.call('PUT', '/settings', { spendingCap: 100 });
    const { campaign } = await engine.call('POST', '/import', text);
    await expectAsShown(engine, campaign, name);
    text = await (await engine.request('GET', `/campaigns/${campaign}/export`)).text();
    expect(restingStatus(await finish(engine, campaign))).toBe('finished');
  }
});
