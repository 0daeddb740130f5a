import { z } from 'zod';
import { pointResultSchema } from '../flow.ts';
import { formatCount, sentences } from '../format.ts';
import { designSchema } from '../problem/design.ts';
import { MAX_DESIGNS } from '../problem/schema.ts';
import { subjectSchema } from './events.ts';

const resultFields = {
  points: z.array(pointResultSchema),
  /** The expert has looked again at values that were queried, and stands by them. */
  vouched: z.boolean().optional(),
};

/** A result for a design that the campaign may not have. */
const earlierResultSchema = z.object({ design: designSchema, ...resultFields });
export type EarlierResult = z.infer<typeof earlierResultSchema>;
export const earlierResultsSchema = z.array(earlierResultSchema).max(MAX_DESIGNS);

/** A result for one of the campaign's designs, or its baseline. It corrects one that was entered before. */
export const numberedResultSchema = z.object({ subject: subjectSchema, ...resultFields });

const measurementSchema = z.union([numberedResultSchema, earlierResultSchema]);
export type Measurement = z.infer<typeof measurementSchema>;
export const measurementsSchema = z.array(measurementSchema).max(MAX_DESIGNS);

export interface Taken {
  taken: number;
  corrected: number;
  /** Rows whose design had its result already. */
  known: number;
  /** A sentence for each corrected point, and for each row that became a new design. */
  changes: string[];
  /** Surprising values that were taken, as they flatter no design. */
  doubts: string[];
}

export function describeTaken({ taken = 0, corrected = 0, known = 0, changes = [] }: Partial<Taken>): string {
  return sentences(
    `Took ${formatCount(taken, 'result')}${corrected > 0 ? `, and corrected ${corrected}` : ''}`,
    known > 0 && `Left out ${formatCount(known, 'row')} whose result was known already`,
    ...changes,
  );
}
