import { expect, test } from 'vitest';
import { confirmCases } from '../../src-main/evaluation/xfoil/confirmation.ts';
import { type Runner, solveCases } from '../../src-main/evaluation/xfoil/ladder.ts';
import type { Answer } from '../../src-main/evaluation/xfoil/run.ts';
import { flow } from './support.ts';

const cases = [{ section: [], flow: flow() }];

function answer(cd: number | null): Answer {
  if (cd === null) return { point: { status: 'failed', cause: 'no' }, pressure: null };
  return { point: { status: 'converged', alpha: 5, cl: 1, cd, cm: 0 }, pressure: null };
}

test.each([
  { drags: [0.01, 0.0105], cd: 0.01, status: 'confirmed' },
  { drags: [0.003, 0.01, 0.0102], cd: 0.01, status: 'confirmed' },
  { drags: [0.01, 0.003, 0.0102], cd: 0.01, status: 'confirmed' },
  { drags: [0.01, null, 0.0102], cd: 0.01, status: 'confirmed' },
  { drags: [null, 0.01, 0.0102], cd: 0.01, status: 'confirmed' },
  { drags: [null, null], cd: undefined, status: 'failed' },
  { drags: [null, 0.01, 0.02], cd: undefined, status: 'failed' },
  { drags: [0.003, 0.01, 0.02], cd: 0.003, status: 'unconfirmed' },
  { drags: [0.003, 0.01, null], cd: 0.003, status: 'unconfirmed' },
  { drags: [0.01, null, null], cd: 0.01, status: 'unconfirmed' },
])('drags of $drags come to $cd, $status', async ({ drags, cd, status }) => {
  const asked = new Set<number>();
  const run: Runner = async ({ panels }) => {
    asked.add(panels);
    return [answer(drags[[160, 200, 240].indexOf(panels)])];
  };
  const [{ point }] = await confirmCases(run, cases, await solveCases(run, cases, 160));
  expect({ cd: undefined, ...point }).toMatchObject({ cd, status });
  expect(asked.size).toBe(drags.length);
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
