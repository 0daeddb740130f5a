import { detachBulk } from './detach-bulk.ts';
import { fileResults } from './file-results.ts';
import { markOldLocks } from './mark-old-locks.ts';
import type { Migration } from './migration.ts';
import { nameForks } from './name-forks.ts';
import { outdateScaledMach } from './outdate-scaled-mach.ts';
import { spareImports } from './spare-imports.ts';

/** The steps from each format to the next, from format 1. A released step is never edited. */
export const CHAIN: Migration[][] = [
  [nameForks, detachBulk, fileResults, outdateScaledMach, spareImports, markOldLocks],
];

export const FORMAT = CHAIN.length + 1;
