import type { MethodInput } from '../../src-shared/campaign/method.ts';
import { type Problem, type ProblemInput, problemSchema } from '../../src-shared/problem/schema.ts';
import { randomStream } from '../../src-shared/random.ts';
import type { Fails } from './quick-evaluator.ts';

/** A problem on part of which the evaluator fails, in a way that the prior cannot know. */
export interface Hazard {
  name: string;
  problem: Problem;
  method?: MethodInput;
  fails: Fails;
}

function problemOf(changes: Partial<ProblemInput>): Problem {
  return problemSchema.parse({
    shape: { family: 'naca4', m: { min: 0, max: 7 }, p: { min: 2, max: 6 }, t: { min: 7, max: 19 } },
    points: [{ alpha: 3, re: 8e5 }],
    objective: 'max-lift-to-drag',
    budget: { initial: 5, iterations: 20 },
    ...changes,
  });
}

const naca = problemOf({});
const lifting = problemOf({
  shape: { family: 'naca4', m: { min: 0, max: 6 }, p: 3, t: 13 },
  points: [{ alpha: { min: -2, max: 9 }, re: 2e6 }],
  objective: 'max-lift',
});
const grid = problemOf({
  shape: {
    family: 'naca4',
    m: { min: 0, max: 7, step: 1 },
    p: { min: 2, max: 6, step: 1 },
    t: { min: 7, max: 19, step: 1 },
  },
  points: [{ alpha: { min: 1, max: 7, step: 1 }, re: 8e5 }],
});
const freeForm = problemOf({ shape: { family: 'cst', baseline: 'naca2412', order: 5 } });

export const HAZARDS: Hazard[] = [
  { name: 'thin sections', problem: naca, fails: ({ t }) => t < 13.5 },
  { name: 'a slanting edge', problem: lifting, fails: ({ m, alpha }) => m + alpha > 5.5 },
  { name: 'all but a corner', problem: naca, fails: ({ m, t }) => m > 2.8 || t < 13 },
  {
    name: 'an island around the optimum',
    problem: naca,
    fails: ({ m, p, t }) => Math.hypot((m - 6) / 7, (p - 5) / 4, (t - 9) / 12) < 0.45,
  },
  {
    name: 'all but an island',
    problem: lifting,
    fails: ({ m, alpha }) => Math.hypot((m - 2) / 6, (alpha - 3) / 11) > 0.27,
  },
  { name: 'a band to cross', problem: lifting, fails: ({ alpha }) => alpha > 3 && alpha < 6.5 },
  { name: 'a quarter, at random', problem: naca, fails: (at) => randomStream(at.m, at.p, at.t)() < 0.25 },
  { name: 'high lift on a grid', problem: grid, fails: ({ m, alpha }) => m + alpha > 7 },
  { name: 'batches of 4', problem: naca, method: { batchSize: 4 }, fails: ({ m, p }) => m * p > 12 },
  { name: 'free-form camber', problem: freeForm, fails: ({ camber }) => camber > 3 },
];
