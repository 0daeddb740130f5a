import { decodeText, MEGABYTE, tooLarge } from '../../src-shared/formats/text.ts';

const REVOKE_AFTER_MILLISECONDS = 60_000;

/** Saves a file through the browser's, or the desktop's, own dialog. */
export function download(name: string, content: string | Blob): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_AFTER_MILLISECONDS);
}

export async function readText(file: File, maxMegabytes = 20): Promise<string> {
  if (file.size > maxMegabytes * MEGABYTE) throw tooLarge(file.name, maxMegabytes);
  return decodeText(new Uint8Array(await file.arrayBuffer()));
}
