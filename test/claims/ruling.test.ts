import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ruleOn } from '../../src-shared/claims/ruling.ts';
import { problemSchema } from '../../src-shared/problem/schema.ts';
import { wing } from './support.ts';

const problem = problemSchema.parse(wing);
const pair = [0, 1].map((index) => ({ index, design: {} }));
const solved = (cd: number, more = {}) => ({
  status: 'confirmed',
  alpha: 2,
  cl: 0.5,
  cm: -0.05,
  cd,
  ...more,
});
const lessDrag = { measure: 'cd', point: 0, way: 'down' };
const rule = (effects, before, after) =>
  ruleOn({ problem, baseline: null, pair, claim: { effects } }, [before, after]);

test('a claim and its opposite are never both supported, and swapping the pair swaps them', async () => {
  const drag = fc.double({ min: 0.004, max: 0.02, noNaN: true });
  await fc.assert(
    fc.property(drag, drag, (one, other) => {
      const [down, up] = ['down', 'up'].map(
        (way) => rule([{ ...lessDrag, way }], [solved(one)], [solved(other)]).verdict,
      );
      const apart = Math.abs(other / one - 1) > 0.0026;
      if (apart)
        expect([down, up]).toEqual(other < one ? ['supported', 'refuted'] : ['refuted', 'supported']);
      if (Math.abs(other / one - 1) < 0.0024) expect([down, up]).toEqual(['unclear', 'unclear']);
    }),
    { seed: 1, examples: [[0.01, 0.01001]] },
  );
});

test('a difference that another panelling reverses is too small to tell', () => {
  const on = (cd: number, other: number) => [solved(cd, { panellings: [{ ...solved(other), panels: 200 }] })];
  expect(rule([lessDrag], on(0.01, 0.0099), on(0.0098, 0.0097)).verdict).toBe('supported');
  expect(rule([lessDrag], on(0.01, 0.0097), on(0.0098, 0.0099)).verdict).toBe('unclear');
});

test('one wrong effect refutes a claim, whatever the others do', () => {
  const effects = [lessDrag, { ...lessDrag, point: 1 }];
  expect(rule(effects, [solved(0.01), solved(0.02)], [solved(0.009), solved(0.021)])).toEqual({
    verdict: 'refuted',
    effects: [
      { before: 0.01, after: 0.009, verdict: 'supported' },
      { before: 0.02, after: 0.021, verdict: 'refuted' },
    ],
  });
});

test('only a failure at a point that the claim reads fails it, and a doubted result supports nothing', () => {
  const before = [solved(0.01), solved(0.02)];
  const failed = { status: 'failed', cause: 'No mesh.' };
  expect(rule([lessDrag], before, [solved(0.009), failed]).verdict).toBe('supported');
  expect(rule([{ measure: 'objective', way: 'down' }], before, [solved(0.009), failed])).toMatchObject({
    verdict: 'failed',
    cause: '#2 has no result to trust. At Slow: No mesh.',
  });
  expect(rule([lessDrag], before, [solved(0.002, { status: 'unconfirmed' })]).verdict).toBe('failed');
  expect(rule([{ ...lessDrag, measure: 'clMax' }], before, before).cause).toMatch(
    /do not give CLmax at Fast/,
  );
});
