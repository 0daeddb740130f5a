import { memoize } from 'es-toolkit';
import { z } from 'zod';

/** What a field may hold, as JSON Schema: zod's public description of a schema. */
export type FieldType = z.core.JSONSchema.JSONSchema;
export type FieldPath = readonly PropertyKey[];

export const typeOf: (schema: z.ZodType) => FieldType = memoize((schema: z.ZodType) =>
  z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }),
);

const isType = (type: unknown): type is FieldType => typeof type === 'object' && !Array.isArray(type);

/** Opens unions, so that each result has one form. */
export function alternatives(type: FieldType): FieldType[] {
  const members = type.anyOf ?? type.oneOf;
  if (members) return members.filter(isType).flatMap(alternatives);
  return Array.isArray(type.type) ? type.type.map((each) => ({ ...type, type: each })) : [type];
}

export function typesWithin(types: FieldType[], key: PropertyKey): FieldType[] {
  const within = ({ prefixItems, items, properties = {}, additionalProperties }: FieldType): unknown => {
    if (typeof key === 'number') return prefixItems?.[key] ?? items;
    return Object.hasOwn(properties, key) ? properties[String(key)] : additionalProperties;
  };
  return types.map(within).filter(isType).flatMap(alternatives);
}

export function keysOf(types: FieldType[]): string[] {
  return [...new Set(types.flatMap(({ properties = {} }) => Object.keys(properties)))];
}

export function choicesOf(types: FieldType[]): string[] {
  return [
    ...new Set(types.flatMap((type) => type.enum ?? (type.const === undefined ? [] : [type.const]))),
  ].map(String);
}

export function isNumeric({ type }: FieldType): boolean {
  return type === 'number' || type === 'integer';
}

function describeRange({ minimum, maximum, exclusiveMinimum, exclusiveMaximum }: FieldType): string {
  const stated = (bound: unknown): bound is number =>
    typeof bound === 'number' && Math.abs(bound) < Number.MAX_SAFE_INTEGER;
  if (stated(minimum) && stated(maximum)) return ` from ${minimum} to ${maximum}`;
  const bounds = {
    above: exclusiveMinimum,
    'of at least': minimum,
    below: exclusiveMaximum,
    'up to': maximum,
  };
  return Object.entries(bounds)
    .filter(([, bound]) => stated(bound))
    .map(([words, bound]) => ` ${words} ${bound}`)
    .join(' and');
}

function describeOne(type: FieldType): string {
  if (isNumeric(type)) return `a ${type.type === 'integer' ? 'whole ' : ''}number${describeRange(type)}`;
  if (type.type === 'object') return type.properties ? `{${keysOf([type]).join(', ')}}` : 'keys with values';
  if (type.type === 'boolean') return 'true or false';
  if (type.type === 'array') return 'a list';
  return type.type === 'null' ? 'empty' : 'text';
}

/** Such as "a number from 0 to 9 or {min, max, step}". */
export function describeTypes(types: FieldType[]): string {
  const choices = choicesOf(types);
  const others = types.filter((type) => choicesOf([type]).length === 0).map(describeOne);
  const listed = choices.length > 1 ? [`one of ${choices.join(', ')}`] : choices;
  return [...new Set([...listed, ...others])].join(' or ');
}
