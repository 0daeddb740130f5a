import { isPlainObject, mapValues, omit } from 'es-toolkit';

/** What a part of the draft held under the choices not taken. It lies in that part, and so moves with it. */
interface Keeping {
  aside?: Record<string, unknown>;
}

/** A change of choice, such as from a fixed value to a range. */
export interface Switch<Value> {
  from: string;
  to: string;
  /** The value for a choice that was never made before. */
  fresh: Value;
}

/** Sets the value at `key` aside, and brings back what it was under the new choice. */
export function switched<Whole extends object, Key extends keyof Whole>(
  whole: Whole & Keeping,
  key: Key,
  { from, to, fresh }: Switch<Whole[Key]>,
): Whole {
  const slot = (choice: string): string => `${String(key)} ${choice}`;
  const aside = { ...whole.aside, [slot(from)]: whole[key] };
  return { ...whole, [key]: aside[slot(to)] ?? fresh, aside };
}

/** The value without anything that is set aside. */
export function inUse<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.map(inUse) as Value;
  return isPlainObject(value) ? (mapValues(omit(value, ['aside']), inUse) as Value) : value;
}
