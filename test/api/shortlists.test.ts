import { expect, test } from 'vitest';
import { lookedUp, openTestEngine } from '../support/engine.ts';

const POOR_CORNER = { t: { min: 16, max: 18 } };

test('a log comes with the shortlist of its open review alone, and the others on demand', async () => {
  const engine = openTestEngine();
  const id = await engine.create(lookedUp(), { strategy: 'gp-only' });
  const { shortlist: first } = await engine.call('GET', `/campaigns/${id}`);
  const { rounds, observations, seq } = await engine.answer(id, {}, 2);
  expect(first.candidates[0].design).toEqual(observations[5].design);

  const { entries, shortlist } = await engine.call('GET', `/campaigns/${id}`);
  expect(JSON.stringify(entries)).not.toMatch(/candidates|lengthScales/);
  expect(shortlist).toEqual(await engine.shortlist(id, rounds[3].review));
  expect(await engine.shortlist(id, rounds[0].review)).toEqual(first);
  expect((await engine.call('GET', `/campaigns/${id}?after=${seq}`)).shortlist).toBeUndefined();
  await expect(engine.shortlist(id, { seq: 1 })).rejects.toThrow(
    '404 Step 1 of the campaign has no shortlist',
  );
});

test("a fork has its parent's shortlists up to its step, and none of the later ones", async () => {
  const engine = openTestEngine();
  const id = await engine.create(lookedUp(), { strategy: 'gp-only' });
  const { rounds } = await engine.answer(id, { region: POOR_CORNER }, 2);
  const { campaign } = await engine.call('POST', `/campaigns/${id}/fork`, rounds[0].review);
  expect(await engine.shortlist(campaign, rounds[0].review)).toEqual(
    await engine.shortlist(id, rounds[0].review),
  );
  for (const later of [rounds[0].reranked, rounds[1].review]) {
    expect((await engine.shortlist(id, later)).candidates).not.toEqual([]);
    await expect(engine.shortlist(campaign, later)).rejects.toThrow('no shortlist');
  }
});
