import { expect, test } from 'vitest';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { bestOf, isConfirmed } from '../../src-shared/campaign/best.ts';
import { problemInForce } from '../../src-shared/campaign/lock.ts';
import { knowledgeOf, openRound } from '../../src-shared/campaign/rounds.ts';
import { describeOutside } from '../../src-shared/campaign/trail.ts';
import { checkedDesigns } from '../../src-shared/campaign/typed-design.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { withLimit } from '../../src-shared/problem/with-limit.ts';
import { lookedUp, openTestEngine } from '../support/engine.ts';

const THICK = { min: 16, max: 18 };

test('a lock holds the bounds that the expert set, and the best is the best inside them', async () => {
  const engine = openTestEngine();
  const id = await engine.create(lookedUp({ initial: 8, iterations: 6 }), { init: 'random' });
  const before = engine.state(id);
  const advised = openRound(before).advice.region;
  expect(Object.keys(advised).length).toBeGreaterThan(1);
  expect(bestOf(before).design.t).toBeLessThan(16);

  const locked = await engine.answer(id, { region: { ...advised, t: THICK }, lock: true }, 1);
  expect(locked.lock).toEqual({ t: THICK });
  const inside = locked.observations.filter(({ design }) => design.t >= 16);
  expect(bestOf(locked).outcome.objective).toBe(Math.max(...inside.map(({ outcome }) => outcome.objective)));
  expect(engine.services.library.read(id).stateAt(before.seq).best).toBe(before.best);

  const design = { m: 6, p: 4, t: 9, alpha: 5 };
  expect(describeOutside(designSpace(locked.problem), openRound(locked), { design })).toBe(
    'Your pick lies outside your region: thickness is 9 % c, not 16 to 18 % c. It will be solved, but cannot be the best under this lock.',
  );
  expect((await engine.answer(id, { design })).best).toBe(locked.best);
  const unlocked = await engine.answer(id, { lock: false });
  expect(bestOf(unlocked).design.t).toBeLessThan(16);
  expect((await engine.answer(id, { lock: true })).lock).toBeNull();
});

test('a locked feature is a limit of the problem that the optimizer gets, until a brief leaves it no room', async () => {
  const engine = openTestEngine();
  const id = await engine.create({
    shape: { family: 'cst', baseline: 'naca2410', order: 4 },
    points: [{ cl: 0.5, re: 1e6 }],
    objective: 'min-drag',
    constraints: { thickness: { min: 0.08 } },
    budget: { initial: 2, iterations: 3 },
  });
  const { problem } = engine.state(id);
  await expect(engine.answer(id, { region: { thickness: { min: 5, max: 6 } }, lock: true })).rejects.toThrow(
    'The brief allows no thickness within that lock',
  );
  const locked = await engine.answer(id, { region: { thickness: { min: 12, max: 13 } }, lock: true });
  expect(knowledgeOf(locked).problem).toEqual(
    withLimit(problem, { measure: 'thickness', min: 0.12, max: 0.13 }),
  );
  const best = bestOf(locked);
  expect([best.index, isConfirmed(best.evaluation)]).toEqual([2, true]);
  expect(designSpace(problem).measure(best.design).thickness).toBeGreaterThanOrEqual(12);

  const thin = withLimit(problem, { measure: 'thickness', min: 0.08, max: 0.11 });
  expect((await engine.act(id, 'brief', { problem: thin })).lock).toBeNull();
});

test('a sketch that meets the limits under a lock may be sent, though the brief alone has stricter defaults', () => {
  const problem = loadProblem('flying-wing');
  const lock = { thickness: { min: 12, max: 13 } };
  const state = { problem, lock, lockIsLimit: true, observations: [], pending: [], superseded: [] };
  const [brief, locked] = [problem, problemInForce(state)].map(designSpace);
  const sketch = locked.variables
    .flatMap(({ name, min, max }) => [min, max].map((end) => ({ ...locked.home, [name]: end })))
    .values()
    .map((design) => locked.repair(design))
    .find((design) => design && !brief.admits(design));
  expect(checkedDesigns(state, [sketch])).toEqual([sketch]);
  expect(() => checkedDesigns({ ...state, lock: null }, [sketch])).toThrow('breaks a limit');
});
