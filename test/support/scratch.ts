import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A folder for the length of one test. Its name has a space and an accent, as users' folders do. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'foilwright tést '));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}
