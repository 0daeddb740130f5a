import { expect, test } from 'vitest';
import { nameDesign, nameResult } from '../../src-shared/campaign/design-name.ts';
import { pull } from '../../src-shared/problem/pull.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { cstProblem, problemWith } from '../shapes/problems.ts';

const problem = cstProblem('naca2412');
const space = designSpace(problem);
const thinner = pull(space, space.home, 'thickness', -1).design;

function stateOf(stated, ...designs) {
  const observations = designs.map(([iteration, design, objective], index) => ({
    index,
    iteration,
    design,
    outcome: { status: 'feasible', objective, margins: [] },
    evaluation: { points: [{ status: 'confirmed' }] },
  }));
  return { problem: stated, observations, pending: [], rounds: [], superseded: [], lock: null };
}

test('a free form is named against the best when it was chosen, and a start against those before it', () => {
  const state = stateOf(
    problem,
    [0, space.home, 80],
    [0, thinner, 90],
    [1, pull(space, thinner, 'rearLoading', 0.1).design, 95],
    [1, pull(space, thinner, 'noseRadius', -0.1).design, 85],
  );
  expect([0, 1, 2, 3].map((index) => nameDesign(state, index))).toEqual([
    "the baseline's own shape",
    'thinner (−1 % c), against #1',
    'more rear loading (+0.1 % c), against #2',
    'sharper nose (−0.1 % c), against #2',
  ]);
  expect(nameResult(state, thinner)).toMatch(
    /^11\.0\d % thick, .*; thinner \(−1 % c\), against the baseline$/,
  );
});

test('a change of the brief, which makes another design the best, changes no name', () => {
  const later = [1, pull(space, thinner, 'rearLoading', 0.1).design, 95];
  const before = stateOf(problem, [0, space.home, 80], [0, thinner, 90], later);
  const after = stateOf(problem, [0, space.home, 80], [0, thinner, 70], later);
  expect(nameDesign(after, 2)).toMatch(/against #1$/);
  expect(nameDesign({ ...after, superseded: [before] }, 2)).toMatch(/against #2$/);
});

test('an option keeps the name that it was picked under, whichever design leads later', () => {
  const picked = [1, pull(space, space.home, 'rearLoading', 0.1).design, 95];
  const state = stateOf(problem, [0, space.home, 80], [0, thinner, 90], picked);
  expect(nameDesign({ ...state, rounds: [{ chosen: [2], reference: 0 }] }, 2)).toBe(
    'more rear loading (+0.1 % c), against #1',
  );
});

test('a NACA section keeps its own name', () => {
  const state = stateOf(problemWith(), [0, { m: 2, p: 4, t: 12, alpha: 5 }, 80]);
  expect(nameDesign(state, 0)).toBe('NACA 2412, α 5°');
});
