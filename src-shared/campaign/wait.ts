import { z } from 'zod';

/** The pause before a request is sent again. `until` is an ISO time. */
export const waitSchema = z.object({ cause: z.enum(['rate-limit', 'outage']), until: z.iso.datetime() });
export type Wait = z.infer<typeof waitSchema>;

const CAUSES: Record<Wait['cause'], string> = {
  'rate-limit': 'Claude’s rate limit was reached',
  outage: 'Claude is not answering',
};

/** Parallel calls wait side by side, and their step waits for the last. */
export function longerWait(earlier: Wait | null | undefined, wait: Wait): Wait {
  return earlier && earlier.until > wait.until ? earlier : wait;
}

/** Null once the wait is over. `now` is as `Date.now()` gives it. */
export function describeWait(wait: Wait | null | undefined, now: number): string | null {
  if (!wait) return null;
  const seconds = Math.ceil((Date.parse(wait.until) - now) / 1000);
  return seconds > 0 ? `${CAUSES[wait.cause]}. Trying again in ${seconds} s` : null;
}
