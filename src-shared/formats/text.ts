import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { UserError } from '../errors.ts';

export const MEGABYTE = 1024 * 1024;
const QUOTED_LENGTH = 60;

/** The WHATWG "decode" algorithm: UTF-8, unless a byte-order mark says otherwise. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, 'utf-8');
}

export function tooLarge(fileName: string, megabytes: number): UserError {
  return new UserError(`${fileName} is larger than the limit of ${megabytes} MB. Is it the right file?`);
}

/** What every reader does first: refuses what cannot be its file, and gives the rest plain line ends. */
export function plainText(text: string, fileName: string, megabytes: number): string {
  if (text.length > megabytes * MEGABYTE) throw tooLarge(fileName, megabytes);
  if (text.includes('\0')) throw new UserError(`${fileName} is not a text file. Save it as UTF-8 text.`);
  if (text.trim() === '') throw new UserError(`${fileName} is empty.`);
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}

/** Text with no line breaks, control characters or runs of spaces. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}\p{Cs}\uFFFE\uFFFF]+/gu, ' ').trim();
}

/** A user's text as a message shows it. */
export function quoted(text: string): string {
  const line = oneLine(text);
  return `"${line.length > QUOTED_LENGTH ? `${line.slice(0, QUOTED_LENGTH)}…` : line}"`;
}

/** A name without its letter case, spaces and punctuation, for matching what people type. */
export function foldName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** A fault in what a file holds. Its reader adds the file's name with `naming`. */
export class ContentFault extends Error {
  readonly line: number | undefined;

  constructor(message: string, line?: number) {
    super(message);
    this.line = line;
  }

  in(fileName: string): string {
    return `${fileName}${this.line === undefined ? '' : `, line ${this.line}`}: ${this.message}`;
  }
}

export function naming<Result>(fileName: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof ContentFault ? new UserError(error.in(fileName)) : error;
  }
}
