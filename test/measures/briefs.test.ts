import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { overBand, samplesOf } from '../../src-shared/band.ts';
import { assess } from '../../src-shared/problem/assess.ts';
import { problemFaults } from '../../src-shared/problem/check.ts';
import { outputsRead } from '../../src-shared/problem/needs.ts';
import { describeObjective, direction, posedAgainst } from '../../src-shared/problem/objective.ts';
import { parseProblem } from '../../src-shared/problem/parse.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { problemWith } from '../shapes/problems.ts';

const SHAPE = { family: 'naca4', m: 2, p: 4, t: { min: 8, max: 16 }, baseline: 'naca2412' };
const BAND = { cl: { from: 0.2, to: 1 }, re: 4e5 };
const job = (points: object[], more: object = {}) =>
  problemWith({ shape: SHAPE, points, objective: 'min-drag', ...more });
const conditionsOf = (problem) => designSpace(problem).conditions({ t: 12 });

/** Results of a made-up section, whose outputs are functions of its lift. */
function solved(problem, outputs: (cl: number) => object = () => ({})) {
  return conditionsOf(problem).map((condition) => ({
    status: 'confirmed',
    ...overBand(
      samplesOf(condition).map(({ value: cl }) => ({
        alpha: 9 * cl,
        cl,
        cd: 0.01,
        cm: -0.05,
        ...outputs(cl),
      })),
    ),
  }));
}
const judged = (problem, outputs, ofBaseline?) =>
  assess(problem, null, solved(problem, outputs), solved(problem, ofBaseline));

describe('a band', () => {
  test('is worth the mean of its ratios to the baseline', () => {
    const { objective } = judged(
      job([BAND]),
      (cl) => ({ cd: 0.01 * cl * (1 + cl) }),
      (cl) => ({ cd: 0.01 * cl }),
    );
    expect(objective).toBeCloseTo(1.6, 12);
  });

  test('meets a limit only if every lift in it does', async () => {
    const problem = job([{ ...BAND, cm: { min: -0.06 } }]);
    const lifts = samplesOf(conditionsOf(problem)[0]).map(({ value }) => value);
    await fc.assert(
      fc.property(
        fc.constantFrom(...lifts),
        fc.double({ min: -0.09, max: -0.061, noNaN: true }),
        (at, cm) => {
          const outcome = judged(problem, (cl) => (cl === at ? { cm } : {}));
          expect(outcome).toMatchObject({ status: 'infeasible', margins: [{ value: cm }] });
        },
      ),
      { seed: 1, numRuns: 30 },
    );
  });

  test('keeps its margin to the stall from its upper end', () => {
    const problem = job([{ ...BAND, stallMargin: { min: 4 }, clMax: { min: 1.2 } }]);
    expect(outputsRead(problem, 0).sort()).toEqual(['alpha', 'cd', 'clMax', 'stallAlpha']);
    const { margins } = judged(problem, () => ({ clMax: 1.3, stallAlpha: 12 }));
    expect(margins.map(({ value }) => value)).toEqual([1.3, 3]);
    expect(judged(problem, () => ({})).cause).toContain('gives no CLmax');
  });

  test('lends its angles to a point that follows it', () => {
    const rough = { alphaOf: 'clean', re: 4e5, ncrit: 3 };
    const [clean, follower] = conditionsOf(job([{ name: 'Clean', ...BAND }, rough]));
    expect(samplesOf(follower).map(({ alphaOf, ncrit }) => [alphaOf, ncrit])).toEqual(
      samplesOf(clean).map((sample) => [sample, 3]),
    );
    const [, known] = conditionsOf(job([{ name: 'Clean', alpha: 5, re: 4e5 }, rough]));
    expect(known).toMatchObject({ given: 'alpha', value: 5, ncrit: 3 });
    expect(known.alphaOf).toBeUndefined();
  });
});

describe('a limit', () => {
  test("can be the baseline's own: its worst over a band", () => {
    const problem = job([{ ...BAND, cm: { min: 'baseline' }, liftToDrag: 'baseline' }]);
    const ofBaseline = (cl) => ({ cm: -0.05 * cl });
    expect(judged(problem, () => ({ cm: -0.049 }), ofBaseline).status).toBe('feasible');
    expect(judged(problem, () => ({ cm: -0.051 }), ofBaseline).status).toBe('infeasible');
    expect(judged(problem, () => ({ cm: 0, cd: 0.0101 }), ofBaseline).status).toBe('infeasible');
  });

  test.each([
    [0.09, [9, 9.02], [8.96, 9.04]],
    ['baseline', [12], [11.9, 12.1]],
    [{ min: 'baseline' }, [12, 16], [11.9]],
  ])('on thickness can be %o', (thickness, within, beyond) => {
    const { admits } = designSpace(job([BAND], { constraints: { thickness } }));
    expect([...within, ...beyond].filter((t) => admits({ t }))).toEqual(within);
  });
});

describe('objectives and targets of points', () => {
  const problem = job([
    { cl: 0.2, re: 4e5 },
    { cl: 0.8, re: 4e5, target: { liftToDrag: 80 } },
  ]);
  const score = (fast: number, slow: number) =>
    judged(problem, (cl) => ({ cd: cl < 0.5 ? fast : slow })).objective;

  test('beating a target earns nothing, and missing it costs more than the same gain elsewhere', () => {
    expect([direction(problem), describeObjective(problem).symbol]).toEqual([-1, 'Score']);
    expect(score(0.01, 0.01)).toBe(1);
    expect(score(0.009, 0.005)).toBeCloseTo(0.95, 12);
    expect(score(0.0098, 0.0101)).toBeGreaterThan(1);
  });

  test('more of what is to be maximized lowers the score', () => {
    const mixed = job([{ alpha: 0.5, re: 4e5, objective: 'max-lift' }]);
    expect(judged(mixed, () => ({ cl: 0.55 })).objective).toBeCloseTo(0.9, 12);
  });
});

test('drag is taken as it is when the baseline misses a point that counts', () => {
  const problem = job([BAND, { cl: 1.6, re: 4e5 }]);
  const baseline = solved(problem).with(1, { status: 'failed', cause: 'Stalled' });
  expect(posedAgainst(problem, baseline).objective).toBe('min-absolute-drag');
  const idle = job([BAND, { cl: 1.6, re: 4e5, weight: 0 }]);
  expect(posedAgainst(idle, baseline)).toBe(idle);
});

test.each([
  [
    'points.1.alphaOf',
    'Give one of "A"',
    [
      { ...BAND, name: 'A' },
      { alphaOf: 'B', re: 4e5 },
    ],
  ],
  ['points.0.alphaOf', 'No point with its own', [{ alphaOf: 'A', name: 'A', re: 4e5 }]],
  ['points.0.resultingCl', 'does not result', [{ ...BAND, resultingCl: { min: 1 } }]],
  ['points.0.target', 'not both', [{ ...BAND, objective: 'min-drag', target: { cd: 0.01 } }]],
  ['points.0.target', 'names no measure', [{ ...BAND, target: {} }]],
  ['points.0.objective', 'fixes it', [{ ...BAND, objective: 'max-lift' }]],
  ['points.0', 'needs a hinge', [{ ...BAND, hingeMoment: { max: 0.01 } }]],
])('a fault at %s says "%s"', (path, words, points) => {
  expect(problemFaults(job(points))).toEqual([
    {
      path: path.split('.').map((key) => (/\d/.test(key) ? Number(key) : key)),
      message: expect.stringContaining(words),
    },
  ]);
});

test.each([
  ['cl: {from: 1, to: 0.2}', 'line 3: points #1 › cl: from must be below to'],
  ['cl: {from: 0.2}', 'cl › to: is missing'],
  ['cl: {from: 0.2, to: 9}', 'cl › to: must be a number from -3 to 4'],
  ['cl: 0.5, cm: {min: basline}', 'Did you mean "baseline"'],
  ['cl: 0.5, cm: {min: baseline}', 'the shape has no baseline'],
  ['cl: 0.5, alphaOf: A', 'give either alpha or cl'],
])('a file with %s is refused', (point, words) => {
  const text = `shape: {family: naca4, m: 2, p: 4, t: {min: 8, max: 16}}\npoints:\n  - {${point}, re: 4e5}\nobjective: min-drag`;
  expect(() => parseProblem(text, 'job.yaml', () => null)).toThrow(words);
});
