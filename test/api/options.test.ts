import { expect, test } from 'vitest';
import { samplesIn } from '../../src-shared/band.ts';
import { bestOf } from '../../src-shared/campaign/best.ts';
import { pull } from '../../src-shared/problem/pull.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { openTestEngine } from '../support/engine.ts';
import { PINNED, saveSpentCampaign } from '../support/free-form.ts';

const space = designSpace(PINNED);

async function atReview() {
  const engine = openTestEngine();
  const id = await saveSpentCampaign(engine.services.home);
  const state = engine.state(id);
  const ask = (route, body) => engine.call('POST', `/campaigns/${id}/${route}`, { seq: state.seq, ...body });
  return { ask, best: bestOf(state) };
}

test('a predicted polar passes through the results that it is anchored on', async () => {
  const { ask, best } = await atReview();
  const dragsOf = async (anchor) =>
    (await ask('anchored-polar', { point: 0, target: best.design, anchor })).marks[0].samples.map(
      ({ cd }) => cd,
    );
  const [anchored, plain] = [await dragsOf(best.index), await dragsOf(null)];
  for (const [place, { cd }] of samplesIn(best.evaluation.points[0]).entries()) {
    expect(anchored[place] / cd).toBeCloseTo(1, 6);
    expect(plain[place] / cd).not.toBeCloseTo(1, 6);
  }
  await expect(ask('anchored-polar', { point: 1, target: 0, anchor: 0 })).rejects.toThrow('no point 2');
});

test('less camber is predicted to cost lift and to ease the moment, and no change to do nothing', async () => {
  const { ask, best } = await atReview();
  const { design } = pull(space, best.design, 'camber', -1);
  const { effects } = await ask('effects', { designs: [design, best.design] });
  expect(effects).toEqual([
    [
      { kind: 'cost', words: expect.stringMatching(/^CLmax -0\.\d+$/) },
      { kind: 'change', words: expect.stringMatching(/^CM \+0\.0\d+$/) },
    ],
    [],
  ]);
});

test('the best in each cell is no worse than the plane through it, and a cell beyond a limit is blank', async () => {
  const { ask, best } = await atReview();
  const { camber } = space.measure(best.design);
  const frame = { thickness: { min: 12, max: 13 }, camber: { min: camber - 1, max: camber } };
  const plane = { x: 'thickness', y: 'camber', reference: best.design, frame };
  const [{ reachable }, { mean }] = [
    await ask('reachable', { ...plane, cells: [2, 3] }),
    await ask('slice', plane),
  ];
  expect(reachable.map(([, thicker]) => thicker)).toEqual([null, null, null]);
  expect(reachable[0][0]).toBeGreaterThan(0);
  expect(reachable[0][0]).toBeLessThan(mean[0][0]);
  expect(reachable[2][0] / best.outcome.objective).toBeCloseTo(1, 1);
});
