import { describeBrief } from '../../src-shared/brief-change/guide.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { paragraphs, tagged } from './question.ts';

/** The brief, and the description behind it, which alone holds such figures as the chord. */
export function describeJob(brief: Problem): string {
  return paragraphs(
    tagged('brief', describeBrief(brief)),
    brief.description &&
      `The job as it was first described. Where the two differ, the brief holds:\n${tagged('description', brief.description)}`,
  );
}
