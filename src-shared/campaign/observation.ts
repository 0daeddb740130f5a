import { sumBy } from 'es-toolkit';
import type { Evaluation } from '../evaluation.ts';
import type { PointResult } from '../flow.ts';
import type { Design, Margin } from '../problem/design.ts';
import type { Region } from '../problem/region.ts';
import type { Problem } from '../problem/schema.ts';
import type { Belief } from './advice.ts';
import type { Candidate, Fit } from './forecast.ts';
import type { Method } from './method.ts';

/**
 * What a design's results come to. An `unchecked` one has its objective, but its limits on the stall are not judged.
 * An `incomplete` one was solved under another brief, and lacks more of what this one reads.
 */
export type Outcome =
  | { status: 'feasible' | 'infeasible' | 'unchecked'; objective: number; margins: Margin[] }
  | { status: 'failed' | 'unconfirmed' | 'incomplete'; objective: null; cause: string };

export function breaksNoKnownLimit(outcome: Outcome): boolean {
  return (
    outcome.status === 'feasible' ||
    (outcome.status === 'unchecked' && outcome.margins.every(({ slack }) => slack >= 0))
  );
}

export interface Observation {
  /** Its place in the campaign, from 0. People see it as `#1`. */
  index: number;
  /** 0 for the starts. */
  iteration: number;
  design: Design;
  chosenBy: 'start' | 'optimizer' | 'expert' | 'claude' | 'imported' | 'trade-off' | 'test';
  /** It was imported under other rules for buildability, so today's are not held against it. */
  statedLimitsOnly?: true;
  /** Its key as it was chosen, once another brief may have given it other variables. */
  filedAs?: string;
  /** The points at which this brief reads what was never asked of it. */
  lacks?: number[];
  /** XFOIL has failed on what it lacks under this brief, and would again. */
  cannotBeCompleted?: true;
  /** What was believed of it when it was chosen from a shortlist. */
  forecast: Omit<Candidate, 'design'> | null;
  evaluation: Evaluation;
  outcome: Outcome;
}

/** Grows with all that the surrogate learns from: each design that is solved, and each that is then completed. */
export function resultCount(observations: Observation[]): number {
  return sumBy(
    observations,
    ({ lacks, outcome }) => Number(outcome.status !== 'incomplete') + Number(!lacks),
  );
}

/** All that an optimizer or an advisor may know of a campaign. It is plain data, so it crosses threads. */
export interface Knowledge {
  /** With the locked features as limits. */
  problem: Problem;
  method: Method;
  /** The iteration being prepared, from 1; 0 for the starts. */
  iteration: number;
  baseline: PointResult[] | null;
  /** Without the incomplete ones, which are neither results nor failures. */
  observations: Observation[];
  /** The index of the best feasible, confirmed observation. */
  best: number | null;
  /** The index of the first design that was chosen under the present brief and lock. */
  firstUnderBrief: number;
  previousFit: Fit | null;
  previousBelief: Belief | null;
  /** The sentences that the expert added or changed at any earlier review. */
  expertSentences: string[];
  /** The regions that a language model proposed at earlier iterations. */
  pastAdvice: { iteration: number; region: Region }[];
}
