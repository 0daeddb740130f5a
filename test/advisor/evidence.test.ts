import { expect, test } from 'vitest';
import { describeObservations, describeStatus } from '../../src-main/advisor/evidence.ts';
import { vocabularyOf } from '../../src-main/advisor/vocabulary.ts';
import { assess } from '../../src-shared/problem/assess.ts';
import { problemWith } from '../shapes/problems.ts';
import { knowledge } from './fixtures.ts';

test('a narrow breach is given with enough digits to show', () => {
  const margins = [{ label: 'CLmax', unit: '', value: 1.24996, side: 'min', bound: 1.25, slack: -3e-5 }];
  expect(describeStatus({ status: 'infeasible', objective: 1, margins })).toBe(
    'infeasible: CLmax 1.24996 below 1.25',
  );
});

test('an uninformed table never names the stall, and a limit has one number whether or not that was solved', () => {
  const problem = problemWith({
    points: [
      { alpha: 5, re: 1e6, clMax: { min: 1.2 } },
      { alpha: 2, re: 1e6, cm: { min: -0.08 } },
    ],
  });
  const known = knowledge(problem, 4, { informed: false });
  const observations = known.observations.map((observation, index) => {
    const [withStall, cm] = [index === 0, index < 2 ? -0.1 : -0.05];
    const stall = withStall && { clMax: 1.5, stallAlpha: 14 };
    const points = [5, 2].map((alpha) => ({ status: 'confirmed', alpha, cl: 1, cd: 0.01, cm, ...stall }));
    return { ...observation, outcome: assess(problem, null, points, null, withStall) };
  });
  const vocabulary = vocabularyOf(problem, known.method);
  const table = describeObservations(vocabulary, { ...known, observations }, observations.slice(0, 3));
  expect(table.match(/C\d/g)).toEqual(['C2', 'C2']);
  expect(table.match(/not checked against every limit/g)).toHaveLength(2);
  expect(table).not.toMatch(/stall/i);
});
