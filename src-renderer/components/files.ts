import { UserError } from '../../src-shared/errors.ts';

const MEGABYTE = 2 ** 20;
const REVOKE_AFTER_MS = 60_000;

/** Saves a file through the browser's, or the desktop's, own dialog. */
export function download(name: string, content: string | Blob): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_AFTER_MS);
}

export async function readText(file: File, maxMegabytes = 20): Promise<string> {
  if (file.size > maxMegabytes * MEGABYTE) {
    throw new UserError(`${file.name} is larger than ${maxMegabytes} MB. Check that it is the right file.`);
  }
  return file.text();
}
