import { UserError } from '../../src-shared/errors.ts';

const SAFE = 'What was saved before is intact.';
const ELSEWHERE = 'set FOILWRIGHT_HOME to another folder';

/** By the start of the code that SQLite or the file system gives. */
const CAUSES: [codes: RegExp, explain: (path: string) => string][] = [
  [
    /^(SQLITE_FULL|ENOSPC|EDQUOT)/,
    (path) => `The disk that holds ${path} is full. Free some space and resume. ${SAFE}`,
  ],
  [
    /^(SQLITE_READONLY|SQLITE_CANTOPEN|SQLITE_PERM|EACCES|EPERM|EROFS)/,
    (path) =>
      `${path} cannot be written: it or its folder is read-only. Allow writing there, or ${ELSEWHERE}.`,
  ],
  [
    /^(EEXIST|ENOTDIR)/,
    (path) =>
      `${path} cannot be made, as a file stands where its folder should be. Move it, or ${ELSEWHERE}.`,
  ],
  [
    /^(SQLITE_CORRUPT|SQLITE_NOTADB)/,
    (path) =>
      `The database ${path} is damaged. It has been left as it is. ` +
      'Restore it from a backup, or move it aside to start a new one.',
  ],
  [/^SQLITE_IOERR/, (path) => `${path} could not be written or read: the disk is full or failing. ${SAFE}`],
  [/^SQLITE_BUSY/, (path) => `Another program has kept ${path} locked for too long. Close it and try again.`],
];

export function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

/** Runs `work`, and explains a fault of the disk or of the file at `path` in the user's terms. */
export function explainingFaults<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    const explain = CAUSES.find(([codes]) => codes.test(codeOf(cause)))?.[1];
    throw explain ? new UserError(explain(path), 'unavailable', { cause }) : cause;
  }
}
