import type { ProblemInput } from '../../src-shared/problem/schema.ts';

/** Two points that pull a section apart, with a flap at the second. */
export const wing = {
  name: 'Wing',
  shape: { family: 'cst', baseline: 'naca2410', flap: { hinge: 0.75 } },
  points: [
    { name: 'Fast', cl: 0.25, re: 1e6, ncrit: 5, cm: { min: -0.07 } },
    { name: 'Slow', cl: 0.8, re: 7e5, ncrit: 5, flap: { min: -2, max: 3 } },
  ],
  objective: 'min-drag',
  constraints: { thickness: { min: 0.09 } },
  budget: { initial: 3, iterations: 8 },
} satisfies ProblemInput;
