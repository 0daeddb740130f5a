import { diffArrays } from 'diff';
import { sumBy } from 'es-toolkit';

/** Past this many changed words the text counts as rewritten, and comparing would slow the typing. */
const MOST_CHANGES = 400;

/** A number is one piece with its sign, decimals and exponent, so that it changes as a whole. */
const PIECE = /(?:(?<![\p{L}\d])[-+−])?\d+(?:[.,]\d+)*(?:e[-+]?\d+)?|\p{L}[\p{L}\p{M}\d]*|\s+|./gsu;

/** A stretch of text as it was and as it is. The two are equal where nothing changed. */
export interface Stretch {
  before: string;
  after: string;
}

/** Changed words with only spaces between them make one stretch, so that a new phrase reads as a phrase. */
export function stretchesOf(before: string, after: string): Stretch[] {
  const parts = diffArrays(before.match(PIECE) ?? [], after.match(PIECE) ?? [], {
    maxEditLength: MOST_CHANGES,
  });
  if (!parts) return [{ before, after }];
  const stretches: Stretch[] = [];
  let open: Stretch | null = null;
  for (const [place, { value: pieces, added, removed }] of parts.entries()) {
    const value = pieces.join('');
    const changing: boolean =
      added || removed || (open !== null && value === ' ' && place < parts.length - 1);
    const stretch: Stretch = changing && open ? open : { before: '', after: '' };
    if (stretch !== open) stretches.push(stretch);
    if (!added) stretch.before += value;
    if (!removed) stretch.after += value;
    open = changing ? stretch : null;
  }
  return stretches;
}

/** Whether most of `before` is gone, which leaves the marked changes unreadable. */
export function isRewritten(before: string, after: string): boolean {
  const kept = sumBy(stretchesOf(before, after), (stretch) =>
    stretch.before === stretch.after ? stretch.after.length : 0,
  );
  return kept < before.length / 2;
}
