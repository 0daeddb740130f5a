import { ContentFault, quoted } from './text.ts';

export interface NamelistValue {
  /** Strings have lost their quotes, and Fortran's `1.d0` and `.T.` are spelt `1.e0` and `true`. */
  text: string;
  line: number;
}

export interface NamelistVariable {
  line: number;
  /** A scalar is a list of one. An element that was given no value is a hole. */
  values: (NamelistValue | undefined)[];
}

/** From `&name` to `/`. Names are in lower case, as Fortran does not tell cases apart. */
export interface NamelistGroup {
  name: string;
  line: number;
  variables: Map<string, NamelistVariable>;
}

const MAX_ELEMENTS = 100;
const MAX_GROUPS = 100;
const MAX_VARIABLES = 200;

const GROUP_START = /[&$]([a-z]\w*)(?![^\s,;/!])/iy;
const GROUP_END = /\/|[&$]end\b/iy;
const BLANKS = /\s+|!.*/y;
const BETWEEN_GROUPS = /!.*|[^!&$]+|[&$]/y;
const ASSIGNMENT = /([a-z][\w%]*)(?:\s*\(([^()\n]*)\))?\s*=/iy;
const SUBSCRIPT = /^(?<first>\d*)(?<range>:(?<last>\d*)(?::(?<step>[1-9]\d*))?)?$/;
const SEPARATOR = /[,;]/y;
const REPEAT = /(\d+)\*/y;
const STRING = /'[^'\n]*(?:''[^'\n]*)*'|"[^"\n]*(?:""[^"\n]*)*"|[‘’][^‘’\n]*[‘’]|[“”„][^“”\n]*[“”]/y;
const WORD = /[^\s,;/!=&$'"]+/y;
const DECIMAL_COMMA = /[-+]?\d+,\d+(?![.\d])/y;

class Scanner {
  line = 1;
  #at = 0;
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
  }

  get isDone(): boolean {
    return this.#at >= this.#text.length;
  }

  peek(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    return pattern.exec(this.#text);
  }

  take(pattern: RegExp): RegExpExecArray | null {
    const match = this.peek(pattern);
    if (!match) return null;
    this.#at += match[0].length;
    this.line += match[0].split('\n').length - 1;
    return match;
  }

  skipBlanks(): void {
    while (this.take(BLANKS));
  }

  fault(expected: string): ContentFault {
    return new ContentFault(
      `expected ${expected}, but found ${quoted(this.peek(/.*/y)?.[0] ?? '')}.`,
      this.line,
    );
  }
}

function plainWord(word: string): string {
  const logical = /^\.?(?:(t)(?:rue)?|f(?:alse)?)\.?$/i.exec(word);
  if (logical) return String(logical[1] !== undefined);
  const real = /^([-+]?(?:\d+(?:\.\d*)?|\.\d+))(?:[deq]([-+]?\d+)|([-+]\d+))?$/i.exec(word);
  return real ? String(Number(`${real[1]}e${real[2] ?? real[3] ?? 0}`)) : word;
}

function readConstant(scanner: Scanner): NamelistValue | undefined {
  const { line } = scanner;
  const string = scanner.take(STRING)?.[0];
  if (string) return { text: string.slice(1, -1).replaceAll(string[0].repeat(2), string[0]).trim(), line };
  if (scanner.peek(/['"]/y)) throw scanner.fault('a closing quote on this line');
  const word = scanner.take(WORD)?.[0];
  return word === undefined ? undefined : { text: plainWord(word), line };
}

function tooMany(name: string, line: number): ContentFault {
  return new ContentFault(`${name} may have elements 1 to ${MAX_ELEMENTS}, and no others.`, line);
}

/** The values after `=`, with a hole wherever two commas meet. */
function readValues(scanner: Scanner, name: string): NamelistVariable['values'] {
  const values: NamelistVariable['values'] = [];
  let afterValue = false;
  for (scanner.skipBlanks(); !scanner.peek(ASSIGNMENT); scanner.skipBlanks()) {
    if (scanner.take(SEPARATOR)) {
      if (!afterValue) values.push(undefined);
      afterValue = false;
    } else {
      const repeat = scanner.take(REPEAT);
      const value = readConstant(scanner);
      if (!repeat && !value) break;
      values.push(...Array(Math.min(Number(repeat?.[1] ?? 1), MAX_ELEMENTS + 1)).fill(value));
      afterValue = true;
    }
    if (values.length > MAX_ELEMENTS) throw tooMany(name, scanner.line);
  }
  return values.slice(0, values.findLastIndex(Boolean) + 1);
}

function readAssignment(scanner: Scanner, { variables }: NamelistGroup): void {
  const { line } = scanner;
  const assignment = scanner.take(ASSIGNMENT);
  if (!assignment) throw scanner.fault('name = value');
  const name = assignment[1].toLowerCase();
  const subscript = SUBSCRIPT.exec(assignment[2]?.replace(/\s/g, '') ?? ':')?.groups;
  if (!subscript || !(subscript.first || subscript.range))
    throw new ContentFault(`${name} needs a subscript such as (2) or (1:3).`, line);
  scanner.skipBlanks();
  // gfortran would silently put the decimals into the next element.
  if (!subscript.range && scanner.peek(DECIMAL_COMMA)) throw scanner.fault('a number with no comma in it');

  const variable = variables.get(name) ?? { line, values: [] };
  for (const [place, value] of readValues(scanner, name).entries()) {
    const element = Number(subscript.first || 1) + place * Number(subscript.step ?? 1);
    if (element < 1 || element > MAX_ELEMENTS) throw tooMany(name, line);
    if (subscript.last && element > Number(subscript.last))
      throw new ContentFault(`${name} has more values than its subscript has room for.`, line);
    if (value) variable.values[element - 1] = value;
  }
  if (variable.values.length > 0) variables.set(name, variable);
  if (variables.size > MAX_VARIABLES)
    throw new ContentFault(`a group may set ${MAX_VARIABLES} names at most.`, line);
}

function readGroup(scanner: Scanner, name: string): NamelistGroup {
  const group: NamelistGroup = { name, line: scanner.line, variables: new Map() };
  for (scanner.skipBlanks(); !scanner.take(GROUP_END); scanner.skipBlanks()) {
    if (scanner.isDone || scanner.peek(GROUP_START))
      throw new ContentFault(`&${name} is never closed. End it with a / on a line of its own.`, group.line);
    if (!scanner.take(SEPARATOR)) readAssignment(scanner, group);
  }
  return group;
}

/** Fortran namelist input, as gfortran reads it: text between groups is skipped, and a later value wins. */
export function readNamelists(text: string): NamelistGroup[] {
  const scanner = new Scanner(text);
  const groups: NamelistGroup[] = [];
  while (!scanner.isDone) {
    const start = scanner.take(GROUP_START);
    if (start) groups.push(readGroup(scanner, start[1].toLowerCase()));
    else scanner.take(BETWEEN_GROUPS);
    if (groups.length > MAX_GROUPS) throw new ContentFault(`a file may have ${MAX_GROUPS} groups at most.`);
  }
  return groups;
}
