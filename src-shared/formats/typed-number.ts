import { readNumber, tidy } from './numbers.ts';
import { quoted } from './text.ts';

/** What a field holds. Its range only settles how text is read: a value outside it is the caller's to refuse. */
export interface NumberKind {
  min?: number;
  max?: number;
  whole?: boolean;
  /** May be typed with the number, such as `°`, `% c`, `mm` or `US$`. */
  unit?: string;
}

/** A `fault` is whole sentences that quote the text. `brief` fits under a box that shows it. */
export type NumberReading =
  | { value: number; fault?: undefined; brief?: undefined }
  | { value?: undefined; fault: string; brief: string; ambiguous?: true };

const MAX_LENGTH = 100;
const PERCENT = /%(?: ?c)?$/i;
const UNIT_SPELLINGS: Record<string, RegExp> = {
  '°': /(?:[°º]|deg(?:rees?)?)$/i,
  '%': PERCENT,
  '% c': PERCENT,
  mm: /mm$/i,
  s: /s$/i,
  US$: /^(?:US)?\$|(?:US)?\$$|USD$/i,
};
const TIMES_TEN_TO = / ?[x×·*] ?10\^/;
/** Digits in threes, and any decimals after a mark that differs from the one between them. */
const GROUPED = /^([+-]?[1-9]\d{0,2}([ _'’,.])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;

/** The digits without the unit or multiple around them, and the factor that it stands for. */
function splitUnit(text: string, { unit, max = Infinity }: NumberKind): [digits: string, factor: number] {
  // Beside a unit there are no multiples, as `5m` would be metres or minutes.
  if (unit) return [text.replace(UNIT_SPELLINGS[unit] ?? '', ''), 1];
  // Only a fraction takes a percentage: elsewhere, 2% could mean 2 or 0.02.
  if (max <= 1 && PERCENT.test(text)) return [text.replace(PERCENT, ''), 0.01];
  const multiple = { k: 1e3, m: 1e6 }[text.slice(-1).toLowerCase()];
  return multiple ? [text.slice(0, -1), multiple] : [text, 1];
}

function readGrouped(digits: string): number | null {
  const [, groups, mark, decimals = '0'] = GROUPED.exec(digits) ?? [];
  return groups ? Number(`${groups.replaceAll(mark, '')}.${decimals}`) : null;
}

function fits(value: number, { min = -Infinity, max = Infinity, whole }: NumberKind): boolean {
  return value >= min && value <= max && (!whole || Number.isInteger(value));
}

/** Every number that a person types is read here: `0,5`, `400 000`, `4e5`, `250k`, `12%`, `4°`. */
export function readTypedNumber(typed: string, kind: NumberKind = {}): NumberReading {
  const text = typed.trim().replace(/\s+/g, ' ').replace(/[−–]/g, '-');
  const [bare, factor] = splitUnit(text.length > MAX_LENGTH ? '' : text, kind);
  const digits = bare.trim().replace(TIMES_TEN_TO, 'e');
  const [decimal, grouped] = [readNumber(digits), readGrouped(digits)].map((value) =>
    value === null || factor === 1 ? value : tidy(value * factor, 15),
  );
  if (decimal === null || grouped === null) {
    const value = decimal ?? grouped;
    if (value !== null && Number.isFinite(value)) return { value };
    return { fault: `${quoted(text)} is not a number.`, brief: 'Not a number' };
  }

  // One mark before three digits, as in 1,250: it may set off decimals or thousands.
  const hasComma = digits.includes(',');
  if (hasComma && kind.whole && factor === 1) return { value: grouped };
  if (fits(decimal, kind) !== fits(grouped, kind)) return { value: fits(decimal, kind) ? decimal : grouped };
  if (!hasComma) return { value: decimal };
  const brief = `Write ${decimal} or ${grouped}`;
  return { fault: `${quoted(text)} can be read in two ways. ${brief}.`, brief, ambiguous: true };
}
