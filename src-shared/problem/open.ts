import { z } from 'zod';
import { isJobFile, readJob } from '../xoptfoil2/read-job.ts';
import { notHonouredSchema } from '../xoptfoil2/unused-settings.ts';
import { type BaselineReader, parseProblem } from './parse.ts';
import { problemSchema } from './schema.ts';

/** Only a translation from another program's file has `notHonoured`. */
export const openedProblemSchema = z.object({
  problem: problemSchema,
  notHonoured: z.array(notHonouredSchema).optional(),
});
export type OpenedProblem = z.infer<typeof openedProblemSchema>;

/** A problem file, or an Xoptfoil2 job. */
export function readProblem(text: string, fileName: string, readBaseline: BaselineReader): OpenedProblem {
  if (isJobFile(fileName)) return readJob(text, fileName, readBaseline);
  return { problem: parseProblem(text, fileName, readBaseline) };
}
