import { mapKeys } from 'es-toolkit';
import type { FieldPath } from '../formats/field-types.ts';
import type { FieldFault } from '../formats/issues.ts';

/** What a part of a job becomes, and what is to be said about it. Paths lead into the job. */
export interface Translation<Input> {
  input: Input;
  /** By the dotted path of a field, the setting to blame if the problem's checks refuse it. */
  origins?: Record<string, FieldPath>;
  notHonoured?: FieldFault[];
  faults?: FieldFault[];
}

/** Where two parts give a field, the later one holds. */
export function merged<Input extends object>(
  parts: Translation<Partial<Input>>[],
): Required<Translation<Partial<Input>>> {
  return {
    input: Object.assign({}, ...parts.map(({ input }) => input)),
    origins: Object.assign({}, ...parts.map(({ origins }) => origins)),
    notHonoured: parts.flatMap(({ notHonoured = [] }) => notHonoured),
    faults: parts.flatMap(({ faults = [] }) => faults),
  };
}

/** The part as one field of a larger whole. */
export function within<Input>(
  key: string | number,
  part: Translation<Input>,
): Translation<Record<string, Input>> {
  return {
    ...part,
    input: { [key]: part.input },
    origins: mapKeys(part.origins ?? {}, (_, field) => `${key}.${field}`),
  };
}
