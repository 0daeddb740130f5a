import type { Migration } from './migration.ts';

/** The steps from each format to the next, from format 1. A released step is never edited. */
export const CHAIN: Migration[][] = [[]];

export const FORMAT = CHAIN.length + 1;
