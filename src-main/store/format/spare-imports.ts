import type { Migration } from './migration.ts';

/** Format 1 had other rules for buildability, and today's must not unseat a free form that counted then. */
export const spareImports: Migration = (event, { problem }) => {
  if (event.type === 'results-imported' && problem.shape.family === 'cst') event.statedLimitsOnly = true;
};
