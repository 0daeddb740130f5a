import { once } from 'node:events';
import { isEqual } from 'es-toolkit';
import { Hono } from 'hono';
import { streamSSE } from 'hono/streaming';
import { z } from 'zod';
import type { Transcript } from '../../../src-shared/campaign/advice.ts';
import type { Entry } from '../../../src-shared/campaign/events.ts';
import type { Shortlist } from '../../../src-shared/campaign/forecast.ts';
import { openRound } from '../../../src-shared/campaign/rounds.ts';
import { eventKey } from '../../campaign/attachments.ts';
import type { Activity } from '../../campaign/driver.ts';
import { input } from '../input.ts';
import type { Services } from '../services.ts';

/** The entries that the reader lacks, and what is going on now. */
export interface CampaignUpdate extends Activity {
  entries: Entry[];
  /** That of the open review, where these entries open it, so that the page need not ask. */
  shortlist?: Shortlist;
}

const afterSchema = z.object({ after: z.coerce.number<string>().int().nonnegative().default(0) });

/** Another process's appends raise no event here, so the stream also looks for them this often. */
const POLL_MILLISECONDS = 400;
/** Gathers the events of a fast run into one message, and so into one redraw. */
const GATHER_MILLISECONDS = 15;

/** Reading a campaign's log: all at once, or as a stream that resumes from any event. */
export function logRoutes({ library, driver, closing }: Services) {
  const updateOf = (id: string, after: number): CampaignUpdate => {
    const log = library.read(id);
    const review = openRound(log.state)?.review;
    const shortlist = review && review.seq > after ? log.attached('shortlist', review) : undefined;
    return { ...driver.activity(id), entries: log.entries.slice(after), shortlist };
  };
  return new Hono()
    .get('/campaigns/:id', input('query', afterSchema), (context) =>
      context.json(updateOf(context.req.param('id'), context.req.valid('query').after)),
    )
    .get('/campaigns/:id/shortlists/:seq{[0-9]+}', (context) => {
      const { id, seq } = context.req.param();
      return context.json({ shortlist: library.read(id).attached('shortlist', { seq: Number(seq) }) });
    })
    .get('/campaigns/:id/problem', (context) =>
      context.json(library.read(context.req.param('id')).state.problem),
    )
    .get('/campaigns/:id/first-problem', (context) => context.json(library.problem(context.req.param('id'))))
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
          const { entries, shortlist: _shortlist, ...activity } = update;
          if (entries.length > 0 || !isEqual(activity, sent)) {
            await stream.writeSSE({ data: JSON.stringify(update) });
            after += entries.length;
            sent = activity;
          }
          await changed;
          await stream.sleep(GATHER_MILLISECONDS);
        }
      });
    })
    .get('/campaigns/:id/transcripts/:seq{[0-9]+}', (context) => {
      const { id, seq } = context.req.param();
      return context.json({
        transcript: library.store.logs.attachment<Transcript>(id, eventKey('transcript', Number(seq))),
      });
    });
}
