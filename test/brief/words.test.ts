import { expect, test } from 'vitest';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { LIMIT_COLUMNS } from '../../src-shared/figure/limits.ts';
import { changeInWords, describeChange } from '../../src-shared/problem/describe-change.ts';
import { asShown } from '../../src-shared/problem/margin.ts';
import { problemQueries } from '../../src-shared/problem/queries.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { withLimit } from '../../src-shared/problem/with-limit.ts';

const glider = loadProblem('glider');
const [run, thermal] = glider.points;
const changesTo = (problem) => describeChange(glider, problem).map(changeInWords);

test('a change is told by what differs, whatever the order of the points', () => {
  expect(changesTo({ ...glider, name: 'Other', points: [thermal, run] })).toEqual([]);
  expect(
    changesTo(withLimit(withLimit(glider, { measure: 'thickness', min: 0.09 }), { measure: 'cm' })),
  ).toEqual(['Thickness: at least 9 % c (was at least 8.5 % c)', 'CM at Run: removed (was at least -0.08)']);
  const dive = { ...run, name: 'Dive', cl: 0.1, cm: undefined, reScaling: 'fixed', re: 6e5 };
  expect(
    changesTo({ ...glider, points: [dive, { ...run, weight: 2 }, { ...thermal, name: 'Slow' }] }),
  ).toEqual([
    'Dive: CL 0.1, Re 6e5, Ncrit 9 (new)',
    'Weight of Run: 2 (was 1)',
    'Name of point 3: Slow (was Thermal)',
  ]);
});

test('a count of ripples is told as replacing the default, and defaults are not listed beside Buildable', () => {
  const under = (changes) => ({ ...glider, constraints: { ...glider.constraints, ...changes } });
  expect(changesTo(under({ ripples: { upper: 5 } }))).toEqual([
    'Curvature ripples, upper: at most 5 (was the default)',
  ]);
  expect(changesTo(under({ buildable: false }))).toEqual(['Buildable: not required (was required)']);
});

test('a limit is set and lifted where it stands, and an unknown one is refused', () => {
  const spar = { measure: 'thicknessAt', x: 0.25 };
  expect(changesTo(withLimit(glider, { ...spar, min: 0.08 }))).toEqual([
    'Thickness at 25 % c: at least 8 % c (new)',
  ]);
  expect(withLimit(withLimit(glider, { ...spar, min: 0.08 }), spar)).toEqual(glider);
  expect(() => withLimit(glider, { measure: 'lift', min: 1 })).toThrow('There is no limit on "lift"');
});

test('a target without weight, and a free lift that seeks the least drag, are queried', () => {
  const free = { ...run, cl: { min: 0.2, max: 0.6 } };
  expect(
    problemQueries({ ...glider, points: [free, { ...thermal, weight: 0, target: { cd: 0.01 } }] }),
  ).toEqual([
    expect.stringContaining('make it a band: {from: 0.2, to: 0.6}'),
    expect.stringContaining('Thermal has weight 0'),
  ]);
  expect(problemQueries({ ...glider, points: [free], objective: 'max-lift-to-drag' })).toEqual([]);
});

test('an exact limit is one row, with its tolerance', () => {
  const space = designSpace(withLimit(glider, { measure: 'thickness', min: 0.09, max: 0.09 }));
  const rows = asShown(space.geometricMargins(space.home)).filter(({ label }) => label === 'Thickness');
  expect(rows.map((row) => LIMIT_COLUMNS.map(({ cell }) => cell(row)))).toEqual([
    [
      'Thickness (% c)',
      '9.000 ± 0.025',
      expect.stringMatching(/^[89]\.\d{3}$/),
      expect.stringMatching(/^\+0\.0[12]\d$/),
    ],
  ]);
});

test('a narrow miss is shown with the digits that tell it', () => {
  const row = { label: 'CLmax', unit: '', side: 'min', bound: 1.35, value: 1.3488, slack: -0.0009 };
  expect(LIMIT_COLUMNS.map(({ cell }) => cell(row))).toEqual(['CLmax', '≥ 1.350', '1.349', '-0.001']);
});
