import { diffChars } from 'diff';
import { maxBy, sumBy } from 'es-toolkit';
import type { z } from 'zod';
import { UserError } from '../errors.ts';
import {
  alternatives,
  choicesOf,
  describeTypes,
  type FieldPath,
  type FieldType,
  keysOf,
  typeOf,
  typesWithin,
} from './field-types.ts';
import { foldName, quoted } from './text.ts';
import { readTypedNumber } from './typed-number.ts';
import { numberKindOf } from './typed-values.ts';

export interface FieldFault {
  path: FieldPath;
  message: string;
}

type Issue = z.core.$ZodIssue;

const MAX_FAULTS_SHOWN = 10;
const MAX_KEY_LENGTH = 40;
const KINDS: Record<string, string> = {
  number: 'a number',
  int: 'a whole number',
  string: 'text',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
};

/** The name that shares most letters with `typed`, if it shares enough to be what was meant. */
function nearestName(typed: string, names: string[]): string | undefined {
  const folded = foldName(typed.slice(0, MAX_KEY_LENGTH));
  const scored = names.map((name) => {
    const other = foldName(name);
    const shared = sumBy(diffChars(folded, other), (part) => (part.added || part.removed ? 0 : part.count));
    const likeness = (2 * shared) / (folded.length + other.length);
    return {
      name,
      likeness: folded.startsWith(other) && other.length > 1 ? Math.max(likeness, 0.6) : likeness,
    };
  });
  const best = maxBy(scored, ({ likeness }) => likeness);
  // "max L/D" is as much the start of one objective as of another.
  const stem = folded.slice(0, 4);
  const rivals = names.filter((name) => foldName(name).startsWith(stem));
  if (best && best.likeness < 0.8 && rivals.length > 1) return undefined;
  return best && best.likeness >= 0.6 ? best.name : undefined;
}

function unknownKey(key: string, known: string[]): string {
  if (/^\d+(?:e[+-]?\d+)?$/i.test(key)) {
    return 'a comma splits a number here. Write it like 0.5 or 400000, with no comma';
  }
  if (/^\w+[:=]/.test(key)) return 'write a colon and a space after the key';
  if (known.includes(key)) return 'this key does not go with the others given here';
  const nearest = nearestName(key, known);
  const hint = nearest ? ` Did you mean "${nearest}"?` : '';
  return `unknown key.${hint}${known.length > 0 ? ` The keys here are ${known.join(', ')}` : ''}`;
}

/** What an issue alone tells of the allowed values. */
function expectation(issue: Issue): string {
  switch (issue.code) {
    case 'invalid_type':
      return KINDS[issue.expected] ?? 'keys with values';
    case 'invalid_value':
      return `one of ${issue.values.join(', ')}`;
    case 'too_small':
      return `${issue.inclusive ? 'at least' : 'above'} ${issue.minimum}`;
    case 'too_big':
      return `${issue.inclusive ? 'at most' : 'below'} ${issue.maximum}`;
    case 'invalid_union':
      if ('options' in issue && issue.options) return `one of ${issue.options.join(', ')}`;
      return [...new Set(issue.errors.flat().map(expectation))].join(' or ');
    default:
      return 'valid';
  }
}

function sizeFault(issue: Issue): string | null {
  if ((issue.code !== 'too_small' && issue.code !== 'too_big') || !/array|string/.test(issue.origin))
    return null;
  if (issue.code === 'too_small' && issue.minimum === 1) return 'must not be empty';
  return `must have ${expectation(issue)} ${issue.origin === 'array' ? 'entries' : 'characters'}`;
}

function wrongValue(issue: Issue, types: FieldType[]): string {
  const allowed = types.some(({ type }) => type) ? describeTypes(types) : expectation(issue);
  const { input } = issue;
  if (issue.message.endsWith('received undefined') || ('input' in issue && input === undefined))
    return `is missing. Give ${allowed}`;
  if (typeof input !== 'string' && typeof input !== 'number') return `must be ${allowed}`;
  if (typeof input === 'string') {
    const kind = numberKindOf(types);
    const reading = kind && readTypedNumber(input, kind);
    if (reading?.fault && reading.ambiguous) return reading.fault;
    const nearest = nearestName(input, choicesOf(types));
    return `must be ${allowed}, not ${quoted(input)}${nearest ? `. Did you mean "${nearest}"?` : ''}`;
  }
  const isPercentage =
    issue.code === 'too_big' && issue.maximum <= 1 && input > 1 && input / 100 <= issue.maximum;
  return `must be ${allowed}, not ${input}${isPercentage ? `. If that is a percentage, write ${input}%` : ''}`;
}

/** The member of a union that the value was meant as: the one whose form it has. */
export function intendedMember(members: Issue[][]): Issue[] | undefined {
  const isOtherForm = ({ path, code }: Issue): boolean =>
    path.length === 0 && (code === 'invalid_type' || code === 'invalid_value');
  const fitting = members.filter((issues) => !issues.some(isOtherForm));
  return maxBy(fitting, (issues) => -issues.length);
}

function faultsOf(issue: Issue, outer: FieldPath, root: FieldType[]): FieldFault[] {
  const path = [...outer, ...issue.path];
  const types = path.reduce(typesWithin, root);
  if (issue.code === 'unrecognized_keys') {
    const keys = issue.keys.slice(0, MAX_FAULTS_SHOWN + 1);
    return keys.map((key) => ({ path: [...path, key], message: unknownKey(key, keysOf(types)) }));
  }
  const member = issue.code === 'invalid_union' ? intendedMember(issue.errors) : undefined;
  if (member) return member.flatMap((inner) => faultsOf(inner, path, root));
  const isGeneric = /^(?:invalid_(?:type|value|union)|too_)/.test(issue.code);
  return [{ path, message: isGeneric ? (sizeFault(issue) ?? wrongValue(issue, types)) : issue.message }];
}

/** A fault for each issue, in plain words. With the schema they also list the allowed keys and ranges. */
export function issueFaults(error: { issues: readonly Issue[] }, schema?: z.ZodType): FieldFault[] {
  const root = schema ? alternatives(typeOf(schema)) : [];
  // A misspelt key comes first, as it is often why another one is missing.
  const rank = ({ code }: Issue): number => (code === 'unrecognized_keys' ? 0 : 1);
  const issues = error.issues.toSorted((one, other) => rank(one) - rank(other));
  return issues.flatMap((issue) => faultsOf(issue, [], root));
}

/** Such as `points #2 › re: is missing.` Entries of a list are counted from 1. */
export function describeFault({ path, message }: FieldFault): string {
  const steps = path.map((key, index) => {
    if (typeof key === 'number') return ` #${key + 1}`;
    const name = String(key);
    return `${index > 0 ? ' › ' : ''}${/^[\w-]{1,40}$/.test(name) ? name : quoted(name)}`;
  });
  const field = steps.join('').trim();
  return `${field ? `${field}: ` : ''}${message}${/[.?]$/.test(message) ? '' : '.'}`;
}

export function listFaults(faults: FieldFault[], describe: (fault: FieldFault) => string): string {
  const more = faults.length > MAX_FAULTS_SHOWN ? ['There are more faults after these.'] : [];
  return [...faults.slice(0, MAX_FAULTS_SHOWN).map(describe), ...more].join('\n');
}

/** The message for input that a schema refused: a line for each fault. */
export function explainIssues(error: { issues: readonly Issue[] }, schema?: z.ZodType): string {
  return listFaults(issueFaults(error, schema), describeFault);
}

/** The input as the schema reads it, or a `UserError` that explains each fault. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(input, { reportInput: true });
  if (error) throw new UserError(explainIssues(error, schema));
  return data;
}
