import type { z } from 'zod';
import { UserError } from '../errors.ts';
import { alternatives, type FieldPath, type FieldType, keysOf, typeOf, typesWithin } from './field-types.ts';
import { describeFault, type FieldFault, issueFaults, listFaults } from './issues.ts';
import { ContentFault, foldName, naming, plainText, quoted } from './text.ts';
import { matchName, typedValue } from './typed-values.ts';
import { readYamlTree, type YamlEntry, type YamlNode } from './yaml-tree.ts';

/** A file that is read but not yet checked, for readers that have work to do in between. */
export interface YamlFile<Output> {
  /** The content, with keys and values spelt as the schema spells them. */
  input: unknown;
  check(input: unknown): Output;
  /** The error that reports these faults, each with its line. */
  refusal(faults: FieldFault[]): UserError;
  /** Reads another file that this field names, and reports what is wrong with it at the field's line. */
  reading<Result>(path: FieldPath, read: () => Result): Result;
  lineOf(path: FieldPath): number;
}

const MAX_MEGABYTES = 1;

function interpretMap(entries: YamlEntry[], types: FieldType[]): Record<string, unknown> {
  const known = keysOf(types);
  const fields = new Map<string, unknown>();
  const seen = new Set<string>();
  for (const { key: typed, line, value } of entries) {
    const key = value.kind === 'empty' && /[:=]/.test(typed) ? typed : (matchName(typed, known) ?? typed);
    if (seen.has(key) && !/^\d/.test(key))
      throw new ContentFault(`${quoted(key)} is given twice. Keep one.`, line);
    seen.add(key);
    const within = typesWithin(types, key);
    // A known key with nothing after it counts as left out.
    const isLeftOut =
      value.kind === 'empty' && known.includes(key) && !within.some(({ type }) => type === 'null');
    if (!isLeftOut) fields.set(key, interpret(value, within));
  }
  return Object.fromEntries(fields);
}

function interpret(node: YamlNode, types: FieldType[]): unknown {
  switch (node.kind) {
    case 'empty':
      return null;
    case 'text':
      return typedValue(node.text, types);
    case 'list':
      return node.items.map((item, index) => interpret(item, typesWithin(types, index)));
    case 'map':
      return interpretMap(node.entries, types);
  }
}

/** The line of a field, or of the nearest field around it that the file has. */
function lineOf(node: YamlNode, [step, ...rest]: FieldPath, line: number): number {
  if (node.kind === 'list' && typeof step === 'number' && node.items[step]) {
    return lineOf(node.items[step], rest, node.items[step].line);
  }
  if (node.kind !== 'map' || typeof step !== 'string') return line;
  const entry = node.entries.find(({ key }) => foldName(key) === foldName(step));
  return entry ? lineOf(entry.value, rest, entry.line) : line;
}

export function openYaml<Schema extends z.ZodType>(
  text: string,
  schema: Schema,
  fileName: string,
): YamlFile<z.output<Schema>> {
  const plain = plainText(text, fileName, MAX_MEGABYTES);
  const tree = naming(fileName, () => readYamlTree(plain));
  if (tree.kind !== 'map')
    throw new UserError(`${fileName} has no "key: value" lines. Is it the right file?`);
  return openTree(tree, schema, fileName);
}

/** For any format that has been read into the form of YAML. */
export function openTree<Schema extends z.ZodType>(
  tree: YamlNode,
  schema: Schema,
  fileName: string,
): YamlFile<z.output<Schema>> {
  const locate = (fault: FieldFault): string =>
    new ContentFault(describeFault(fault), lineOf(tree, fault.path, tree.line)).in(fileName);
  const refusal = (faults: FieldFault[]): UserError => new UserError(listFaults(faults, locate));
  return {
    input: naming(fileName, () => interpret(tree, alternatives(typeOf(schema)))),
    refusal,
    lineOf: (path) => lineOf(tree, path, tree.line),
    reading(path, read) {
      try {
        return read();
      } catch (error) {
        throw error instanceof UserError ? refusal([{ path, message: error.message }]) : error;
      }
    },
    check(input) {
      const result = schema.safeParse(input, { reportInput: true });
      if (result.success) return result.data;
      throw refusal(issueFaults(result.error, schema));
    },
  };
}

/** Reads YAML or JSON as people type it. Each fault names its line, its field and the allowed values. */
export function readYaml<Schema extends z.ZodType>(
  text: string,
  schema: Schema,
  fileName: string,
): z.output<Schema> {
  const file = openYaml(text, schema, fileName);
  return file.check(file.input);
}
