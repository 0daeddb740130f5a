import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/scratch.ts';

// What 0.1.0 wrote, with a stand-in for Claude. The files are never made again.
const FIXTURES = join(import.meta.dirname, '..', 'fixtures', 'released');
export const RELEASED = join(FIXTURES, '0.1.0');
/** Locks, edits, forks, corrections, free flaps, measured and imported results, and a study cut short. */
export const STEERED = join(FIXTURES, '0.1.0-steered');
/** What the command line and the API of 0.1.0 gave for those files. */
export const SHOWN = JSON.parse(readFileSync(join(STEERED, 'shown.json'), 'utf8'));

export function copyOf(fixture: string): string {
  const folder = scratchFolder();
  cpSync(fixture, folder, { recursive: true });
  return folder;
}
