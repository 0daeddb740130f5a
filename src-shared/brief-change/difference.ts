import type { Logged, ProposedChange } from '../campaign/state.ts';
import { UserError } from '../errors.ts';
import { type Change, describeChange } from '../problem/describe-change.ts';
import type { Problem } from '../problem/schema.ts';
import { applyChange } from './apply.ts';
import { describeWorkings } from './workings.ts';

export interface Difference {
  /** The brief after it; null where there is an obstacle. */
  problem: Problem | null;
  changes: Change[];
  workings: string[];
  /** Why there is nothing to accept. */
  obstacle: string | null;
}

/** What a proposal does to the brief in force or, once it is answered, what it did or would have done then. */
export function differenceOf({ change, brief, accepted }: ProposedChange, inForce: Problem): Difference {
  const before = accepted === null ? inForce : brief;
  const none = { problem: null, changes: [], workings: [] };
  try {
    const problem = applyChange(before, change);
    const changes = describeChange(before, problem);
    if (changes.length === 0) return { ...none, obstacle: 'The brief says this already.' };
    return { problem, changes, workings: describeWorkings(change), obstacle: null };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { ...none, obstacle: `It no longer fits the brief. ${error.message}` };
  }
}

export function proposalTitle({ words, accepted }: ProposedChange): string {
  const source = words === null ? "Claude's change to the brief" : 'Your words, as a change to the brief';
  return accepted === null ? source : `${source}: ${accepted ? 'accepted' : 'refused'}`;
}

/** The change that came with the answer to a question, which is logged right after it. */
export function proposalAfter(question: Logged, proposals: ProposedChange[]): ProposedChange | undefined {
  return proposals.find(({ seq, words }) => words !== null && seq === question.seq + 1);
}
