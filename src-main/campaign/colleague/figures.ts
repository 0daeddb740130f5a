import { uniq } from 'es-toolkit';

/** Not the number of a design or a draft, nor a digit within a word. */
const FIGURE = /(?<![#\w.])(?:\d{1,3}(?:,\d{3})+(?!\d)|\d*\.?\d+)(?:e[+-]?\d+)?/g;
/** A share may be quoted as a percentage, and a percentage as a share. */
const SCALES = [1, 100, 0.01];

function numberIn(figure: string): number {
  return Number(figure.replaceAll(',', ''));
}

/** Half of the figure's last place. */
function roundingOf(figure: string): number {
  const [, decimals = '', exponent = '0'] = /^[^.e]*(?:\.(\d+))?(?:e(.+))?$/.exec(figure) ?? [];
  return 0.5001 * 10 ** (Number(exponent) - decimals.length);
}

export function figuresIn(text: string): string[] {
  return uniq(text.match(FIGURE) ?? []);
}

/**
 * The figures of a text that no figure of the sources rounds to. It catches what was made up or worked out,
 * and not a true figure that is said of the wrong thing.
 */
export function untracedFigures(text: string, sources: string[]): string[] {
  const known = sources
    .flatMap(figuresIn)
    .flatMap((figure) => SCALES.map((scale) => scale * numberIn(figure)));
  return figuresIn(text).filter((figure) => {
    const [value, rounding] = [numberIn(figure), roundingOf(figure)];
    return !known.some((each) => Math.abs(each - value) <= rounding);
  });
}
