import { once } from 'node:events';
import { Hono } from 'hono';
import { streamSSE } from 'hono/streaming';
import { z } from 'zod';
import type { Transcript } from '../../../src-shared/campaign/advice.ts';
import type { Entry } from '../../../src-shared/campaign/events.ts';
import { transcriptKey } from '../../campaign/attachments.ts';
import type { Activity } from '../../campaign/driver.ts';
import { input } from '../input.ts';
import type { Services } from '../services.ts';

/** The entries that the reader lacks, and what is going on now. */
export interface CampaignUpdate extends Activity {
  entries: Entry[];
}

const afterSchema = z.object({ after: z.coerce.number<string>().int().nonnegative().default(0) });
/** `brief` gives the whole log, less the bulk of old iterations. */
const readingSchema = afterSchema.extend({ brief: z.stringbool().default(false) });

/** Another process's appends raise no event here, so the stream also looks for them this often. */
const POLL_MILLISECONDS = 400;
/** Gathers the events of a fast run into one message, and so into one redraw. */
const GATHER_MILLISECONDS = 15;

/** Reading a campaign's log: all at once, or as a stream that resumes from any event. */
export function logRoutes({ library, driver, closing }: Services) {
  const updateOf = (id: string, after: number): CampaignUpdate => ({
    ...driver.activity(id),
    entries: library.read(id).entries.slice(after),
  });
  return new Hono()
    .get('/campaigns/:id', input('query', readingSchema), (context) => {
      const id = context.req.param('id');
      const { after, brief } = context.req.valid('query');
      if (!brief || !library.store.has(id)) return context.json(updateOf(id, after));
      const { running, fault } = driver.activity(id);
      const json = `{"running":${JSON.stringify(running)},"fault":${JSON.stringify(fault)},"entries":${library.store.briefEntriesJson(id)}}`;
      return context.body(json, 200, { 'content-type': 'application/json' }) as unknown as ReturnType<
        typeof context.json<CampaignUpdate, 200>
      >;
    })
    .get('/campaigns/:id/shortlists/:iteration{[0-9]+}', (context) => {
      const { id, iteration } = context.req.param();
      const round = library.read(id).state.rounds[Number(iteration) - 1];
      return context.json({ shortlist: round?.reranked ?? round?.review?.shortlist ?? null });
    })
    .get('/campaigns/:id/setup', (context) => {
      const { name, problem, method } = library.read(context.req.param('id')).state;
      return context.json({ name, problem, method });
    })
    .get('/campaigns/:id/stream', input('query', afterSchema), (context) => {
      const id = context.req.param('id');
      let { after } = context.req.valid('query');
      library.read(id);
      return streamSSE(context, async (stream) => {
        let sent: Activity | null = null;
        while (!stream.aborted && !closing.aborted && library.store.has(id)) {
          const changed = once(library.changes, id, { signal: AbortSignal.timeout(POLL_MILLISECONDS) }).catch(
            () => {},
          );
          const update = updateOf(id, after);
          if (update.entries.length > 0 || update.running !== sent?.running || update.fault !== sent.fault) {
            await stream.writeSSE({ data: JSON.stringify(update) });
            after += update.entries.length;
            sent = update;
          }
          await changed;
          await stream.sleep(GATHER_MILLISECONDS);
        }
      });
    })
    .get('/campaigns/:id/transcripts/:seq{[0-9]+}', (context) => {
      const { id, seq } = context.req.param();
      return context.json({
        transcript: library.store.logs.attachment<Transcript>(id, transcriptKey(Number(seq))),
      });
    });
}
