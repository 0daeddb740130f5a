import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { designSpace } from '../../src-shared/problem/space.ts';
import { openTestEngine } from '../support/engine.ts';
import { RELEASED } from './released.ts';

test("designs that 0.1.0 imported meet the stated limits alone, and today's rules once carried over", async () => {
  const engine = openTestEngine();
  const file = JSON.parse(readFileSync(join(RELEASED, 'glider.foilwright'), 'utf8'));
  const opened = async () => (await engine.call('POST', '/import', JSON.stringify(file))).campaign;
  const { problem, observations, pending, best } = engine.state(await opened());
  const space = designSpace(problem);
  const neighbours = space.variables.flatMap(({ name, min, max }) =>
    [min, max].map((end) => ({ ...observations[best].design, [name]: end })),
  );
  const thickness = (design) => space.measure(design).thickness;
  const designs = [
    neighbours.find((design) => thickness(design) > 8.1 && !space.admits(design)),
    neighbours.find((design) => thickness(design) < 7.9),
  ];
  const { evaluation: solved } = file.entries.find(
    ({ event }) => event.type === 'design-evaluated' && event.index === best,
  ).event;
  const points = solved.points.map(({ panellings: _, ...point }) => ({ ...point, cd: 0.9 * point.cd }));
  const evaluation = { ...solved, points };
  const first = observations.length + pending.length;
  for (const event of [
    { type: 'results-imported', results: designs.map((design) => ({ design, evaluation })) },
    ...designs.map((_, place) => ({ type: 'design-evaluated', index: first + place, evaluation })),
  ])
    file.entries.push({ seq: file.entries.length + 1, at: file.entries[0].at, event });

  const from = await opened();
  const statuses = (id) =>
    designs.map(
      (design) =>
        engine.state(id).observations.find((each) => space.key(each.design) === space.key(design))?.outcome
          .status,
    );
  expect([statuses(from), engine.state(from).best]).toEqual([['feasible', 'infeasible'], first]);
  const anew = await engine.create({ ...problem, budget: { initial: 1, iterations: 0 } }, {}, { from });
  expect(statuses(anew)).toEqual(['infeasible', 'infeasible']);
});
