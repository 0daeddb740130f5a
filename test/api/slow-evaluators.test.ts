import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { nextStep, restingStatus } from '../../src-shared/campaign/progress.ts';
import { openTestEngine } from '../support/engine.ts';
import { scratchFolder } from '../support/scratch.ts';
import { manual, objectives, reading } from './measured.ts';

test('measured results come in any order, across a restart, and a mistyped one is corrected', async () => {
  const first = openTestEngine();
  const id = await first.create(manual);
  const early = await first.act(id, 'result', { subject: 2, points: reading(0.005) });
  expect([restingStatus(early), early.observations.length]).toEqual(['waiting', 1]);

  const engine = openTestEngine(first.services.home);
  await engine.act(id, 'result', { subject: 1, points: [{ status: 'failed', cause: 'The model broke.' }] });
  const entered = await engine.act(id, 'result', { subject: 0, points: reading(0.01) });
  expect([objectives(entered), entered.best, nextStep(entered)]).toEqual([[100, null, 200], 2, 'review']);

  const corrected = await engine.act(id, 'result', { subject: 2, points: reading(0.02) });
  expect([objectives(corrected), corrected.best, nextStep(corrected)]).toEqual([
    [100, null, 50],
    0,
    'review',
  ]);
  expect(corrected.corrections).toMatchObject([{ subject: 2, before: { points: reading(0.005) } }]);
  expect(corrected.rounds[0].advice.hypothesis).not.toContain('200');
  await expect(engine.act(id, 'result', { subject: 7, points: reading(0.01) })).rejects.toThrow(
    'no design #8',
  );
});

test('earlier results stand in for starts', async () => {
  const engine = openTestEngine();
  const earlier = [8, 9].map((t) => ({ design: { m: 2, p: 4, t }, points: reading(0.01) }));
  const id = await engine.create(manual, {}, { earlier });
  const { observations, pending } = engine.state(id);
  expect([observations.length, pending.length]).toEqual([2, 1]);
  const results = [earlier[0], { design: pending[0].design, points: reading(0.02) }];
  expect(await engine.call('POST', `/campaigns/${id}/results`, { results })).toMatchObject({
    taken: 1,
    known: 1,
  });
  await engine.services.driver.ended(id);
  expect(objectives(engine.state(id))).toEqual([100, 100, 50]);
});

test('a command runs only once it is allowed, and consent does not travel with an export', async () => {
  const trace = join(scratchFolder(), 'ran');
  const script = `require('fs').writeFileSync(process.argv[1], '');
    process.stdin.resume().on('end', () => console.log('{"points": [{"cl": 1, "cd": 0.01, "cm": 0}]}'))`;
  const engine = openTestEngine();
  const id = await engine.create({
    ...manual,
    evaluator: { command: [process.execPath, '-e', script, trace], parallel: 2 },
  });
  expect(engine.state(id).pause).toMatchObject({
    cause: 'command',
    message: expect.stringContaining('writeFileSync'),
  });
  expect((await engine.act(id, 'resume')).pause).toMatchObject({ cause: 'command' });
  expect(existsSync(trace)).toBe(false);
  expect(objectives(await engine.act(id, 'resume', { allowCommand: true }))).toEqual([100, 100, 100]);

  const file = await (await engine.request('GET', `/campaigns/${id}/export`)).text();
  const { campaign } = await engine.call('POST', '/import', file);
  expect((await engine.answer(campaign)).pause).toMatchObject({ cause: 'command' });
});
