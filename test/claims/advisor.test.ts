import { expect, test } from 'vitest';
import { chooseClaims } from '../../src-main/advisor/free-form/claims.ts';
import { describeFlow } from '../../src-main/advisor/free-form/flow.ts';
import { overBand } from '../../src-shared/band.ts';
import { problemSchema } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';

const problem = problemSchema.parse({
  name: 'Band',
  shape: { family: 'cst', baseline: 'naca2410' },
  points: [{ cl: { from: 0.2, to: 1 }, re: 5e5, cm: { min: -0.06 } }],
  objective: 'min-absolute-drag',
});
/** The lower layer turns turbulent early at the band's first sample alone. */
const samples = [0.008, 0.006, 0.006, 0.006, 0.0065, 0.007, 0.008, 0.009, 0.012].map((cd, place) => ({
  alpha: place,
  cl: 0.2 + place / 10,
  cd,
  cm: -0.0595,
  transitionTop: 0.7 - 0.05 * place,
  transitionBottom: place === 0 ? 0.4 : 1,
}));
const points = [{ ...overBand(samples), status: 'confirmed' }];
const best = {
  index: 0,
  design: designSpace(problem).home,
  evaluation: { points },
  outcome: { objective: 0.007 },
};
const known = { problem, baseline: null, observations: [best] };

const shift = (measure: string, at: number | undefined, before: number, change: number, more = {}) => ({
  measure,
  ...(measure !== 'objective' && { point: 0 }),
  ...(at !== undefined && { at }),
  before,
  change,
  doubt: 0,
  byPrior: change,
  ...more,
});
const trial = (lever: string, amount: number, ...shifts) => ({
  lever,
  amount,
  blockedBy: null,
  solves: 1,
  shifts,
});
const trade = (more = {}) =>
  trial(
    'thicknessPosition',
    3,
    shift('transitionTop', 0.2, 0.7, 0.1),
    shift('cd', 0.2, 0.008, -0.0004, more),
    shift('cd', 1, 0.012, 0.0006),
  );
const claims = (trials, tests = []) => chooseClaims(known, { from: 0, trials }, tests);

test('a trade is claimed with its mechanism, and a gain with the limit that bars it', () => {
  const barred = trial(
    'rearLoading',
    0.15,
    shift('objective', undefined, 0.007, -0.0002),
    shift('cm', undefined, -0.0595, -0.01),
  );
  expect(claims([trade(), barred]).map(({ reason, text }) => `${reason} ${text}`)).toEqual([
    'It would gain if the limit on CM allowed. More rear loading (+0.15 % c): this should lower the objective (CD) by about 3 % and lower CM at CL 0.2 to 1 by about 0.01.',
    'A trade: it favours CL 0.2 over CL 1. Thickest further aft (+3 % c): this should move upper transition aft at CL 0.2 by about 10 % c, lower CD there by about 5 % and raise CD at CL 1 by about 5 %.',
  ]);
});

test('nothing is claimed that the model doubts, or that the prior contradicts', () => {
  expect(claims([trade({ doubt: 0.0004 })])).toEqual([]);
  expect(claims([trade({ byPrior: 0.0004 })])).toEqual([]);
});

test('a refuted effect is not claimed again, of another design or the other way round', () => {
  const ruled = (verdict: string, amount: number, way: string) => ({
    claim: {
      lever: 'thicknessPosition',
      amount,
      from: 7,
      effects: [{ measure: 'cd', point: 0, at: 0.2, way }],
    },
    ruling: { effects: [{ verdict }] },
  });
  expect(claims([trade()], [ruled('refuted', 3, 'down')])).toEqual([]);
  expect(claims([trade()], [ruled('refuted', -3, 'up')])).toEqual([]);
  expect(claims([trade()], [ruled('refuted', 3, 'up')])).toHaveLength(1);
  expect(claims([trade()], [ruled('supported', 3, 'down')])).toHaveLength(1);
});

test('the flow is told from the results, and from a layer only if that is of the same solution', () => {
  const surface = (wakeDrag: number, friction: number[]) => ({
    x: [0, 0.5, 0.8, 1],
    friction,
    shapeFactor: [2, 2, 2, 2],
    transition: 0.3,
    wakeDrag,
  });
  const layer = {
    alpha: 8,
    cl: 1,
    cd: 0.012,
    cdp: 0.009,
    upper: surface(4, [1, 1, 0, -1]),
    lower: surface(1, [1, 1, 1, 1]),
  };
  const bare = describeFlow(known, points, null);
  expect(bare).toContain(
    'Its drag is highest at CL 1: CD 0.01200. There the upper surface has its transition at 30 % c',
  );
  expect(bare).toContain(
    'Lower transition runs forward from 100 % c to 40 % c between CL 0.3 and CL 0.2, and CD rises 33 %',
  );
  const told = describeFlow(known, points, [[layer]]);
  expect(told).toContain('the upper surface makes 80 % of the drag');
  expect(told).toContain(
    'Pressure drag is 75 % of it, and the upper layer is separated over the last 20 % c',
  );
  expect(describeFlow(known, points, [[{ ...layer, cd: 0.006 }]])).toBe(bare);
});
