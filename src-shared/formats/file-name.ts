import { oneLine } from './text.ts';

const MAX_STEM_LENGTH = 60;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)$/i;

/** A name that is one plain file on every system, whatever the title holds. */
export function safeFileName(title: string, extension: string): string {
  const words = title.normalize('NFC').match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['untitled'];
  const stem = [...words.join('-')].slice(0, MAX_STEM_LENGTH).join('');
  return `${stem}${WINDOWS_DEVICE.test(stem) ? '-file' : ''}.${extension}`;
}

/** A file's name without its folders and extension. */
export function fileStem(path: string): string {
  const name = path.split(/[\\/]/).at(-1) ?? path;
  return oneLine(name.replace(/(?<=.)\.\w{1,5}$/, ''));
}
