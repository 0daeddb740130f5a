import type { Migration } from './migration.ts';

/** Format 1 held fits and shortlists in its events, where they made up most of a log. */
export const detachBulk: Migration = (event, { seq, attachments }) => {
  if (event.type === 'designs-chosen') event.reranked = event.shortlist !== undefined;
  for (const kind of ['fit', 'shortlist'].filter((kind) => kind in event)) {
    attachments[`${kind}/${seq}`] = event[kind];
    delete event[kind];
  }
};
