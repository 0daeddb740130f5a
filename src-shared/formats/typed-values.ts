import { choicesOf, type FieldType, isNumeric } from './field-types.ts';
import { foldName } from './text.ts';
import { type NumberKind, readTypedNumber } from './typed-number.ts';

/** The one of `names` that was typed, whatever its letter case and punctuation. */
export function matchName(typed: string, names: string[]): string | undefined {
  if (names.includes(typed)) return typed;
  // A sign or a decimal point is part of a number, and not punctuation.
  return /^\p{L}/u.test(typed.trim()) ? names.find((name) => foldName(name) === foldName(typed)) : undefined;
}

/** The number that a field takes, if it takes one. A schema gives its unit with `.meta({ unit })`. */
export function numberKindOf(types: FieldType[]): NumberKind | undefined {
  const type = types.find(isNumeric);
  if (!type) return undefined;
  return {
    min: Number(type.minimum ?? type.exclusiveMinimum ?? -Infinity),
    max: Number(type.maximum ?? type.exclusiveMaximum ?? Infinity),
    whole: type.type === 'integer',
    unit: type.unit as string | undefined,
  };
}

/** Reads typed text as the kind of value that the field holds. What does not fit stays text. */
export function typedValue(typed: string, types: FieldType[]): string | number | boolean {
  const text = typed.trim();
  const isOpen = types.every(({ type }) => type === undefined);
  const kind = isOpen ? {} : numberKindOf(types);
  const number = kind && readTypedNumber(text, kind).value;
  if (number !== undefined) return number;
  if (isOpen || types.some(({ type }) => type === 'boolean')) {
    if (/^(?:true|yes|on)$/i.test(text)) return true;
    if (/^(?:false|no|off)$/i.test(text)) return false;
  }
  return matchName(text, choicesOf(types)) ?? typed;
}
