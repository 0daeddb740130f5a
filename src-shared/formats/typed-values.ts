import { choicesOf, type FieldType, isNumeric } from './field-types.ts';
import { isAmbiguousNumber, readNumber, tidy } from './numbers.ts';
import { foldName } from './text.ts';

const GROUPED = /^\d{1,3}(?:(?:[\s_']\d{3})+|(?:,\d{3}){2,}|(?:\.\d{3}){2,})$/;

/** The one of `names` that was typed, whatever its letter case and punctuation. */
export function matchName(typed: string, names: string[]): string | undefined {
  if (names.includes(typed)) return typed;
  // A sign or a decimal point is part of a number, and not punctuation.
  return /^\p{L}/u.test(typed.trim()) ? names.find((name) => foldName(name) === foldName(typed)) : undefined;
}

/** A percentage is taken only where the field is a fraction: elsewhere, 2% could mean 2 or 0.02. */
function typedNumber(text: string, type: FieldType): number | null {
  if (GROUPED.test(text)) return Number(text.replace(/\D/g, ''));
  if (isAmbiguousNumber(text)) return null;
  if (!text.endsWith('%')) return readNumber(text.replace(/(?:°|deg)$/, ''));
  const percent = readNumber(text.slice(0, -1));
  return percent !== null && Number(type.maximum ?? type.exclusiveMaximum) <= 1 ? tidy(percent / 100) : null;
}

/** Reads typed text as the kind of value that the field holds. What does not fit stays text. */
export function typedValue(typed: string, types: FieldType[]): string | number | boolean {
  const text = typed.trim();
  const isOpen = types.every(({ type }) => type === undefined);
  const numeric = isOpen ? {} : types.find(isNumeric);
  const number = numeric ? typedNumber(text, numeric) : null;
  if (number !== null) return number;
  if (isOpen || types.some(({ type }) => type === 'boolean')) {
    if (/^(?:true|yes|on)$/i.test(text)) return true;
    if (/^(?:false|no|off)$/i.test(text)) return false;
  }
  return matchName(text, choicesOf(types)) ?? typed;
}
