import { nacaSection } from '../../src-shared/airfoil/naca.ts';
import { problemSchema } from '../../src-shared/problem/schema.ts';

export const benchmarkShape = {
  family: 'naca4',
  m: { min: 1, max: 6, step: 1 },
  p: { min: 1, max: 7, step: 1 },
  t: { min: 8, max: 18, step: 1 },
};

export function problemWith(changes: object = {}) {
  return problemSchema.parse({
    shape: benchmarkShape,
    points: [{ alpha: { min: 5, max: 8, step: 0.5 }, re: 1e6 }],
    objective: 'max-lift-to-drag',
    ...changes,
  });
}

export function cstProblem(baseline: unknown, constraints: object = {}, shape: object = {}) {
  return problemWith({ shape: { family: 'cst', baseline, order: 7, ...shape }, constraints });
}

/** A 10 % section whose mean line turns up behind 70 % of the chord. */
export const reflexed = {
  name: 'Reflexed',
  section: nacaSection({ m: 0, p: 0, t: 10 }).map(
    ([x, y]) => [x, y + 0.3 * x * (1 - x) * (0.7 - x)] as const,
  ),
};
