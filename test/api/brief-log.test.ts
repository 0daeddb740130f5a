import { expect, test } from 'vitest';
import { fold } from '../../src-shared/campaign/fold.ts';
import { lookedUp, openTestEngine } from '../support/engine.ts';

test('a brief log leaves out only old shortlists, and each is there on demand', async () => {
  const engine = openTestEngine();
  const id = await engine.create(lookedUp({ initial: 3, iterations: 101 }), {
    strategy: 'gp-only',
    shortlistSize: 2,
  });
  const full = await engine.answer(id, {}, 100);
  const brief = fold((await engine.call('GET', `/campaigns/${id}?brief=true`)).entries);

  expect(brief.rounds[0].review?.shortlist.candidates).toEqual([]);
  expect(brief.rounds.slice(1)).toEqual(full.rounds.slice(1));
  expect(brief.observations).toEqual(full.observations);
  const { shortlist } = await engine.call('GET', `/campaigns/${id}/shortlists/1`);
  expect(shortlist).toEqual(full.rounds[0].review?.shortlist);
});
