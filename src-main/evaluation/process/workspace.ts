import { randomUUID } from 'node:crypto';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf, UserError } from '../../../src-shared/errors.ts';
import { tellWatchdog } from './watchdog.ts';

export interface Workspace {
  folder: string;
  /** Has this process and its group ended should we die first. Call it before sending any input. */
  guard(pid: number | undefined): void;
}

function createFolder(folder: string, files: Record<string, string>): void {
  try {
    mkdirSync(folder, { mode: 0o700 });
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  } catch (error) {
    throw new UserError(
      `Cannot write to the temporary folder ${tmpdir()} (${messageOf(error)}). Free some space there, or point TMPDIR (TEMP on Windows) at another folder.`,
      'unavailable',
      { cause: error },
    );
  }
}

/** Lends a private folder holding `files`. It goes when the work ends, or when this process does. */
export async function withWorkspace<Result>(
  files: Record<string, string>,
  work: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  const folder = join(tmpdir(), `foilwright-run-${randomUUID()}`);
  tellWatchdog({ folder });
  try {
    createFolder(folder, files);
    return await work({ folder, guard: (pid) => tellWatchdog({ folder, pid }) });
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    tellWatchdog({ folder, over: true });
  }
}
