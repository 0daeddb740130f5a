import type { Fit } from '../../src-shared/campaign/forecast.ts';
import type { Knowledge } from '../../src-shared/campaign/observation.ts';
import { knowledgeOf } from '../../src-shared/campaign/rounds.ts';
import { latestFit } from '../campaign/iteration.ts';
import type { Services } from './services.ts';

/** What the optimizer knows, or knew as of an event, so that replay shows each step as it was. */
export async function surrogateAt(
  { library, optimizer }: Services,
  id: string,
  seq = Number.POSITIVE_INFINITY,
): Promise<[Knowledge, Fit]> {
  const log = library.read(id);
  const state = log.stateAt(seq);
  const known = knowledgeOf(state);
  return [known, latestFit(log, state) ?? (await optimizer.fit(known))];
}
