import { omitBy } from 'es-toolkit';
import type { Transcript } from '../../src-shared/campaign/advice.ts';
import type { Fit, Shortlist } from '../../src-shared/campaign/forecast.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import type { Solution } from '../evaluation/contract.ts';
import type { Attachments } from '../store/format/read.ts';

/** The bulky parts of events, which are stored beside the log and loaded on demand. */
export interface EventAttachments {
  fit: Fit;
  shortlist: Shortlist;
  transcript: Transcript;
}

export function eventKey(kind: string, seq: number): string {
  return `${kind}/${seq}`;
}

/** Leaves out what is attached to later events. */
export function attachmentsUpTo(seq: number, attachments: Attachments): Attachments {
  return omitBy(
    attachments,
    (_, key) => Number(/^(?:fit|shortlist|transcript)\/(\d+)$/.exec(key)?.[1]) > seq,
  );
}

/** Keyed by the design itself, so that it still holds in a fork. A null design is the baseline. */
export function designKey(kind: 'pressures' | 'polars', problem: Problem, design: Design | null): string {
  const values = design && designSpace(problem).variables.map(({ name }) => design[name]);
  return `${kind}/${values?.join() ?? 'baseline'}`;
}

export function pressuresOf(problem: Problem, design: Design | null, { pressures }: Solution): Attachments {
  return pressures.some(Boolean) ? { [designKey('pressures', problem, design)]: pressures } : {};
}
