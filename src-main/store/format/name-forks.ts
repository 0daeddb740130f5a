import type { Migration } from './migration.ts';

/** In format 1, `fork --name ""` left a fork with no name. */
export const nameForks: Migration = (event) => {
  if (event.type === 'forked' && event.name === '') event.name = 'Fork';
};
