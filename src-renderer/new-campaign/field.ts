/** A place in the draft: its value, its dotted path (by which faults find it), and how to change it. */
export interface Field<Value> {
  value: Value;
  path: string;
  set(value: Value): void;
  at<Key extends keyof NonNullable<Value>>(key: Key): Field<NonNullable<Value>[Key]>;
}

/** Setting a part copies its parents, creating those that are missing. */
export function fieldOf<Value>(value: Value, set: (value: Value) => void, path = ''): Field<Value> {
  return {
    value,
    path,
    set,
    at(key) {
      const whole = (value ?? {}) as NonNullable<Value>;
      const setPart = (part: unknown): void =>
        set((Array.isArray(whole) ? whole.with(Number(key), part) : { ...whole, [key]: part }) as Value);
      return fieldOf(whole[key], setPart, path === '' ? String(key) : `${path}.${String(key)}`);
    },
  };
}

/** The same place, once its value is known to be one member of a union. */
export function narrowed<Member>(
  field: { path: string; set(value: NoInfer<Member>): void },
  value: Member,
): Field<Member> {
  return fieldOf(value, field.set, field.path);
}
