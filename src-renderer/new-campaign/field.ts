import { isEqual } from 'es-toolkit';
import { type Switch, switched } from './set-aside.ts';

type Update<Value> = (change: (current: Value) => Value) => void;

/** A place in the draft: its value, its dotted path (by which faults find it), and how to change it. */
export interface Field<Value> {
  value: Value;
  path: string;
  set(value: Value): void;
  at<Key extends keyof NonNullable<Value>>(key: Key): Part<NonNullable<Value>[Key]>;
}

/** A field within another, which keeps for it what was typed under each choice. */
export interface Part<Value> extends Field<Value> {
  switchTo(change: Switch<Value>): void;
}

/**
 * Changing a part copies its parents as they are by then, creating those that are missing. So a field
 * from an earlier render stays safe to use, and a component may skip renders while its value stands.
 */
export function fieldOf<Value>(value: Value, update: Update<Value>, path = ''): Field<Value> {
  type Whole = NonNullable<Value>;
  return {
    value,
    path,
    set: (next) => update(() => next),
    at(key) {
      const updatePart: Update<Whole[typeof key]> = (change) =>
        update((current) => {
          const whole = (current ?? {}) as Whole;
          const next = change(whole[key]);
          return (Array.isArray(whole) ? whole.with(Number(key), next) : { ...whole, [key]: next }) as Value;
        });
      const part = fieldOf(
        ((value ?? {}) as Whole)[key],
        updatePart,
        path === '' ? String(key) : `${path}.${String(key)}`,
      );
      const switchTo = (change: Switch<Whole[typeof key]>): void =>
        update((current) => switched(current as Whole & object, key, change));
      return { ...part, switchTo };
    },
  };
}

/** The same place, once its value is known to be one member of a union. */
export function narrowed<Member>(
  field: { path: string; set(value: NoInfer<Member>): void },
  value: Member,
): Field<Member> {
  return fieldOf(value, (change) => field.set(change(value)), field.path);
}

/** For `memo`: a field is new at each render, so it is compared by its value. */
export function sameProps<Props extends object>(before: Props, after: Props): boolean {
  const essence = (prop: unknown): unknown =>
    prop instanceof Object && 'path' in prop ? (prop as Field<unknown>).value : prop;
  return (Object.keys(after) as (keyof Props)[]).every((name) =>
    isEqual(essence(before[name]), essence(after[name])),
  );
}
