import { oneLine } from './text.ts';

const MAX_STEM_LENGTH = 60;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i;

function hyphenated(text: string): string {
  return (text.normalize('NFC').match(/(?:[\p{L}\p{M}\p{N}]|(?<=\d)\.(?=\d))+/gu) ?? []).join('-');
}

/** A name that is one plain file on every system, whatever the title holds. A long title is cut, and `kind` is not. */
export function safeFileName(title: string, extension: string, kind: string = ''): string {
  const cut = [...(hyphenated(title) || 'untitled')].slice(0, MAX_STEM_LENGTH).join('');
  const stem = hyphenated(`${cut} ${kind}`);
  return `${stem.replace(WINDOWS_DEVICE, '$&-file')}.${extension}`;
}

/** A file's name without its folders and extension. */
export function fileStem(path: string): string {
  const name = path.split(/[\\/]/).at(-1) ?? path;
  return oneLine(name.replace(/(?<=.)\.\w{1,5}$/, ''));
}
