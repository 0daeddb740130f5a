import type { Migration } from './migration.ts';

/** In format 1 a lock held the whole region, and left the best design as it was. */
export const markOldLocks: Migration = (event) => {
  if (event.type === 'review-answered' && (event.edit?.lock || event.edit?.region)) event.searchOnly = true;
};
