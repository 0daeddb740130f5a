import type { Design } from '../../src-shared/problem/design.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import type { Solution } from '../evaluation/contract.ts';
import type { Attachments } from '../store/format/read.ts';

export function transcriptKey(seq: number): string {
  return `transcript/${seq}`;
}

/** Keyed by the design itself, so that it still holds in a fork. A null design is the baseline. */
export function designKey(kind: 'pressures' | 'polars', problem: Problem, design: Design | null): string {
  const values = design && designSpace(problem).variables.map(({ name }) => design[name]);
  return `${kind}/${values?.join() ?? 'baseline'}`;
}

export function pressuresOf(problem: Problem, design: Design | null, { pressures }: Solution): Attachments {
  return pressures.some(Boolean) ? { [designKey('pressures', problem, design)]: pressures } : {};
}
