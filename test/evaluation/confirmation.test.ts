import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { solveCases } from '../../src-main/evaluation/xfoil/cases.ts';
import { anyPair, type Consensus, confirmCases } from '../../src-main/evaluation/xfoil/confirmation.ts';
import type { Runner } from '../../src-main/evaluation/xfoil/ladder.ts';
import type { Answer } from '../../src-main/evaluation/xfoil/run.ts';
import { isSolved } from '../../src-shared/flow.ts';
import { flow } from './support.ts';

const cases = [{ section: [], flow: flow() }];

function answer(cd: number | null): Answer {
  if (cd === null) return { point: { status: 'failed', cause: 'no' }, pressure: null };
  return { point: { status: 'converged', alpha: 5, cl: 1, cd, cm: 0 }, pressure: null };
}

/** `drags` are what each panelling gives, in the order in which they are asked. */
async function settle(drags: (number | null)[], consensus?: Consensus) {
  const asked = new Set<number>();
  const run: Runner = async ({ panels }) => {
    asked.add(panels);
    return [answer(drags[[160, 200, 240, 180, 220].indexOf(panels)])];
  };
  const [{ point }] = await confirmCases(run, cases, await solveCases(run, cases, 160), consensus);
  return { point, asked: asked.size };
}

test.each([
  { drags: [0.01, 0.0101], cd: 0.01, status: 'confirmed' },
  { drags: [0.0105, 0.01], cd: 0.0105, status: 'confirmed' },
  { drags: [0.01, 0.0105], cd: 0.0105, status: 'confirmed' },
  { drags: [0.003, 0.01, 0.0102], cd: 0.01, status: 'confirmed' },
  { drags: [0.01, 0.003, 0.0102], cd: 0.01, status: 'confirmed' },
  { drags: [0.01, null, 0.0102], cd: 0.01, status: 'confirmed' },
  { drags: [null, 0.01, 0.0102], cd: 0.01, status: 'confirmed' },
  { drags: [0.01, null, null, 0.0101], cd: 0.01, status: 'confirmed' },
  { drags: [null, null], cd: undefined, status: 'failed' },
  { drags: [0.01, 0.016, 0.0104], cd: 0.016, status: 'unconfirmed' },
  { drags: [0.003, 0.01, 0.02], cd: 0.02, status: 'unconfirmed' },
  { drags: [null, 0.01, 0.02, 0.01], cd: 0.02, status: 'unconfirmed' },
  { drags: [0.01, null, null, null, null], cd: 0.01, status: 'unconfirmed' },
])('drags of $drags come to $cd, $status', async ({ drags, cd, status }) => {
  const { point, asked } = await settle(drags);
  expect({ cd: undefined, ...point }).toMatchObject({ cd, status });
  expect(asked).toBe(drags.length);
});

test('no drag is confirmed that any panelling exceeded by more than 2 %', async () => {
  const drag = fc.option(fc.integer({ min: 900, max: 1100 }).map((counts) => counts / 1e5));
  await fc.assert(
    fc.asyncProperty(fc.array(drag, { minLength: 5, maxLength: 5 }), async (drags) => {
      const { point, asked } = await settle(drags);
      return !isSolved(point) || drags.slice(0, asked).every((cd) => point.cd >= 0.98 * (cd ?? 0));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a confirmed point keeps the solves that agree, and not a false one', async () => {
  const { point } = await settle([0.003, 0.01, 0.0102]);
  expect(point).toMatchObject({
    panellings: [
      { panels: 200, cd: 0.01 },
      { panels: 240, cd: 0.0102 },
    ],
  });
});

test("a baseline's lone high drag is outvoted, as it would flatter every design", async () => {
  expect((await settle([0.016, 0.01, 0.0101], anyPair)).point).toMatchObject({
    cd: 0.01,
    status: 'confirmed',
  });
});

test('a lift that a cold start meets past the stall is sought again before it', async () => {
  const run: Runner = async ({ steps }) => steps.map(() => answer(steps.length === 1 ? 0.13 : 0.02));
  const [{ point }] = await solveCases(run, [{ section: [], flow: flow({ given: 'cl', value: 1 }) }], 160);
  expect(point).toMatchObject({ cd: 0.02 });
});

test('a point that fails cold is approached from an easy angle, from above, then from below', async () => {
  const starts: number[] = [];
  const run: Runner = async ({ steps }) => {
    starts.push(steps[0].value);
    return steps[0].value === 4 ? steps.map(() => answer(0.01)) : [answer(null)];
  };
  const [{ point }] = await solveCases(run, cases, 160);
  expect(point.status).toBe('converged');
  expect(starts.slice(0, 4)).toEqual([5, 0, 6, 4]);
});
