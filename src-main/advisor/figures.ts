import { uniq } from 'es-toolkit';

/** Not the number of a design or a draft, nor a digit within a word. A per cent sign is part of it. */
const FIGURE =
  /(?<![#\w.])((?:\d{1,3}(?:,\d{3})+(?!\d)|\d*\.?\d+)(?:e[+-]?\d+)?)(\s?(?:%|per ?cent)(\s?(?:c\b|chord|of (?:the )?chord|thick|camber))?)?/g;
/** With the rest of its word, so that a mark splits neither "14°" nor "9 % thickness". */
const FIGURE_WITH_UNIT = new RegExp(`${FIGURE.source}[a-zA-Z°]*`, 'g');

type Kind = 'plain' | 'percent' | 'ofChord';

interface Figure {
  digits: string;
  kind: Kind;
}

/**
 * For each kind of figure, the factors by which each kind in a source may stand for it. Tables give shares of the
 * chord without a sign, as fractions or in per cent. Any other percentage has to be one in its source too.
 */
const SCALES: Record<Kind, Record<Kind, number[]>> = {
  plain: { plain: [1], percent: [1], ofChord: [1, 0.01] },
  percent: { plain: [], percent: [1], ofChord: [] },
  ofChord: { plain: [1, 100], percent: [], ofChord: [1] },
};

function numberIn(digits: string): number {
  return Number(digits.replaceAll(',', ''));
}

/** Half of the figure's last place. */
function roundingOf(digits: string): number {
  const [, decimals = '', exponent = '0'] = /^[^.e]*(?:\.(\d+))?(?:e(.+))?$/.exec(digits) ?? [];
  return 0.5001 * 10 ** (Number(exponent) - decimals.length);
}

function readFigures(text: string): Figure[] {
  return [...text.matchAll(FIGURE)].map(([, digits, percent, ofChord]) => {
    if (ofChord) return { digits, kind: 'ofChord' };
    return { digits, kind: percent ? 'percent' : 'plain' };
  });
}

export function figuresIn(text: string): string[] {
  return uniq(readFigures(text).map(({ digits }) => digits));
}

function isTraced({ digits, kind }: Figure, known: Figure[]): boolean {
  const [value, rounding] = [numberIn(digits), roundingOf(digits)];
  return known.some((each) =>
    SCALES[kind][each.kind].some((scale) => Math.abs(scale * numberIn(each.digits) - value) <= rounding),
  );
}

/**
 * The figures of a text that no figure of the sources rounds to. It catches much of what was made up or worked out,
 * but not a short figure that some source has by chance, nor a true one that is said of the wrong thing.
 */
export function untracedFigures(text: string, sources: string[]): string[] {
  const known = sources.flatMap(readFigures);
  const untraced = readFigures(text).filter((figure) => !isTraced(figure, known));
  return uniq(untraced.map(({ digits }) => digits));
}

/** The mark is part of the text, so that it goes wherever the text is shown. */
export function markUntraced(text: string, sources: string[]): string {
  const known = sources.flatMap(readFigures);
  return text.replace(FIGURE_WITH_UNIT, (written) =>
    readFigures(written).every((figure) => isTraced(figure, known)) ? written : `${written} [no source]`,
  );
}
