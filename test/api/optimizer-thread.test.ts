import { expect, onTestFinished, test } from 'vitest';
import { OptimizerThread } from '../../src-main/api/optimizer-thread.ts';
import { nacaProblem, World } from '../optimizer/world.ts';

test('the worker answers from the very observations given, whichever were sent before', async () => {
  const thread = new OptimizerThread();
  onTestFinished(() => thread.close());
  const { known, optimizer } = new World(nacaProblem(), {}).start(12);
  const all = known.observations;
  const other = new World(nacaProblem(), { seed: 7 }).start(12).known.observations;
  const corrected = all.with(3, other[11]);
  const lists = [all.slice(0, 8), all, all, all.slice(0, 6), corrected, other, all];
  const asked = lists.map((observations) => ({ ...known, observations, best: null }));
  const fits = await Promise.all(asked.map((each) => thread.port.fit(each)));
  expect(fits).toEqual(asked.map((each) => optimizer.fit(each)));
  expect(new Set(fits.map((fit) => JSON.stringify(fit))).size).toBe(5);
});
