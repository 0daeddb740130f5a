import { UserError } from '../../src-shared/errors.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';

/** An operating point by its name, or by its number counted from 1. */
export function pointIndex({ points }: Problem, typed: string): number {
  const index = /^\d+$/.test(typed)
    ? Number(typed) - 1
    : points.findIndex(({ name }) => name?.toLowerCase() === typed.toLowerCase());
  if (points[index]) return index;
  const names = points.map(({ name }, place) => (name ? `${place + 1} (${name})` : place + 1));
  throw new UserError(`There is no operating point "${typed}". The problem has ${names.join(', ')}.`);
}
