import { fixed, tidy } from './formats/numbers.ts';
import type { Axis } from './problem/design.ts';

/** Stands where there is no number. */
export const NO_VALUE = '–';

type Maybe = number | null | undefined;

/** With a fixed number of decimals. */
export function formatFixed(value: Maybe, decimals: number): string {
  if (typeof value !== 'number' || !Number.isFinite(value)) return NO_VALUE;
  return fixed(value, decimals);
}

/** To so many significant digits, with no trailing zeros: 147.6, 0.00833, 12. */
export function formatNumber(value: Maybe, digits = 4): string {
  if (typeof value !== 'number' || !Number.isFinite(value)) return NO_VALUE;
  return String(tidy(value, digits));
}

export function withUnit(text: string, unit: string): string {
  if (unit === '' || text === NO_VALUE) return text;
  return unit === '°' ? `${text}°` : `${text} ${unit}`;
}

/** Enough decimals to show an axis's step, or a hundredth of its span. */
export function axisDecimals({ min, max, step }: Axis): number {
  if (step === undefined) return Math.min(Math.max(Math.ceil(2 - Math.log10(max - min)), 0), 6);
  const decimalsOf = (value: number): number => formatNumber(value, 10).split('.')[1]?.length ?? 0;
  return Math.max(decimalsOf(step), decimalsOf(min));
}

/** Such as "9.25 % c" or "5.5°". */
export function formatAxisValue(axis: Axis, value: Maybe): string {
  return withUnit(formatFixed(value, axisDecimals(axis)), axis.unit);
}

/** Such as "Thickness (% c)". */
export function axisTitle({ label, unit }: Pick<Axis, 'label' | 'unit'>): string {
  return unit === '' ? label : `${label} (${unit})`;
}

/** To four significant digits, zeros kept so that columns line up: 147.6, 0.8770, 0.008330. */
export function formatObjective(value: Maybe): string {
  if (!value) return formatFixed(value, 0);
  const magnitude = Math.floor(Math.log10(Math.abs(tidy(value, 4))));
  return formatFixed(value, Math.min(Math.max(3 - magnitude, 0), 8));
}

/** As a problem file writes it: 4e5, 1.5e6. */
export function formatReynolds(re: number): string {
  return tidy(re, 4).toExponential().replace('e+', 'e');
}

/** A fraction as a percentage: 0.125 is "12.5 %" with one decimal. */
export function formatPercent(fraction: Maybe, decimals = 0): string {
  return withUnit(formatFixed(typeof fraction === 'number' ? fraction * 100 : null, decimals), '%');
}

/** A relative change with its sign: "+1.5 %". */
export function formatChange(fraction: number): string {
  return `${fraction > 0 ? '+' : ''}${formatPercent(fraction, 1)}`;
}

/** A fraction of the chord: 0.09 is "9.00 % c" with two decimals. */
export function formatOfChord(fraction: number, decimals: number): string {
  return `${formatPercent(fraction, decimals)} c`;
}

/** A greatest thickness or camber and its station, both chord fractions: "9.07 % at 31 %". */
export function formatPeak(size: number, station: number): string {
  return `${formatPercent(size, 2)} at ${formatPercent(station)}`;
}

/** US dollars. A cost too small for cents is never shown as nothing. */
export function formatCost(dollars: number): string {
  return dollars > 0 && dollars < 0.005 ? '< $0.01' : `$${dollars.toFixed(2)}`;
}

/** Such as "3,234", or with a noun "1 design" and "3,234 designs". */
export function formatCount(count: number, noun?: string, plural = `${noun}s`): string {
  const digits = count.toLocaleString('en-US');
  return noun === undefined ? digits : `${digits} ${count === 1 ? noun : plural}`;
}

/** Joins texts from anywhere, such as a solver's cause and its cure, so that each ends as a sentence. */
export function sentences(...texts: (string | false | null | undefined)[]): string {
  return texts
    .map((text) => (text || '').trim())
    .filter(Boolean)
    .map((text) => (/[.?!…]["'”’)]?$/.test(text) ? text : `${text.replace(/[,:;]$/, '')}.`))
    .join(' ');
}

/** A label for the middle of a sentence: "Nose radius" loses its capital, and "CM" does not. */
export function inSentence(label: string): string {
  return label.replace(/^\p{Lu}(?=\p{Ll}{2})/u, (capital) => capital.toLowerCase());
}

const LIST = new Intl.ListFormat('en-GB');

/** Such as "camber, thickness and angle". */
export function formatList(items: string[]): string {
  return LIST.format(items);
}
