import {
  Composer,
  type CST,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  type ParsedNode,
  Parser,
} from 'yaml';
import { ContentFault, quoted } from './text.ts';

/** YAML with its aliases resolved and its scalars left as typed, for a schema to interpret. */
export type YamlNode = { line: number } & (
  | { kind: 'text'; text: string }
  | { kind: 'empty' }
  | { kind: 'list'; items: YamlNode[] }
  | { kind: 'map'; entries: YamlEntry[] }
);

export interface YamlEntry {
  key: string;
  line: number;
  value: YamlNode;
}

const MAX_DEPTH = 32;
const MAX_ALIASES = 1000;
const MAX_ENTRIES = 50_000;
const ENTRY_MARKS = new Set([',', '-', ':']);
const MAX_VALUES = 100_000;
const SYNTAX_HINTS: Record<string, string> = {
  TAB_AS_INDENT: 'YAML does not allow tabs for indenting. Use spaces',
  BLOCK_AS_IMPLICIT_KEY: 'check the indentation, and put quotes around a value that holds ": "',
  BAD_DQ_ESCAPE: 'a backslash has a meaning inside "double quotes". Use \'single quotes\' or / in a path',
  MULTILINE_IMPLICIT_KEY: 'expected "key: value", with a space after the colon',
};

const tooDeep = (line: number): ContentFault =>
  new ContentFault(`nested deeper than the limit of ${MAX_DEPTH}.`, line);

/** Feeds the parser a token at a time, so that a file past a limit is refused before it is all read. */
function* tokens(text: string, lines: LineCounter): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  let [aliases, entries] = [0, 0];
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === 'error') return;
    }
    if (parser.stack.length > MAX_DEPTH) throw tooDeep(lines.lineStarts.length);
    if (ENTRY_MARKS.has(lexeme) && ++entries > MAX_ENTRIES) {
      throw new ContentFault(`more entries than the limit of ${MAX_ENTRIES}.`, lines.lineStarts.length);
    }
    if (lexeme.startsWith('*') && ++aliases > MAX_ALIASES) {
      throw new ContentFault(`more aliases than the limit of ${MAX_ALIASES}.`, lines.lineStarts.length);
    }
  }
  yield* parser.end();
}

function compose(text: string, lines: LineCounter): ParsedNode | null {
  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false });
  const documents = [...composer.compose(tokens(text, lines), true, text.length)];
  const [error] = documents.flatMap(({ errors }) => errors);
  if (error) {
    const message = SYNTAX_HINTS[error.code] ?? `this is not valid YAML. ${error.message}`;
    throw new ContentFault(`${message}.`, lines.linePos(error.pos[0]).line);
  }
  const [first, second] = documents.filter(({ contents }) => !isScalar(contents) || contents.source !== '');
  if (second) {
    throw new ContentFault(
      'a second document starts here. Keep one in each file.',
      lines.linePos(second.range[0]).line,
    );
  }
  return first?.contents ?? null;
}

/** Applies `<<` keys, whose entries yield to the map's own. */
function merged(entries: YamlEntry[]): YamlEntry[] {
  const own = entries.filter(({ key }) => key !== '<<');
  const keys = new Set(own.map(({ key }) => key));
  for (const { value, line } of entries.filter(({ key }) => key === '<<')) {
    for (const source of value.kind === 'list' ? value.items : [value]) {
      if (source.kind !== 'map') throw new ContentFault('"<<" takes keys with values.', line);
      for (const entry of source.entries.filter(({ key }) => !keys.has(key))) {
        own.push(entry);
        keys.add(entry.key);
      }
    }
  }
  return own;
}

/** Text copied from a web page has no-break spaces where YAML needs plain ones. */
function withPlainSpaces(text: string): string {
  return text.replace(/^[ \u00a0-]+|:\u00a0/gm, (spaces) => spaces.replaceAll('\u00a0', ' '));
}

export function readYamlTree(text: string): YamlNode {
  const lines = new LineCounter();
  const anchors = new Map<string, { node: YamlNode; size: number }>();
  let values = 0;

  const convert = (node: ParsedNode, line: number): YamlNode => {
    if (isSeq(node)) return { kind: 'list', line, items: node.items.map((item) => visit(item, line)) };
    if (isMap(node)) {
      const entries = node.items.map((pair) => {
        const key = visit(pair.key, line);
        if (key.kind !== 'text') throw new ContentFault('a key must be a plain name.', key.line);
        return { key: key.text, line: key.line, value: visit(pair.value, key.line) };
      });
      return { kind: 'map', line, entries: merged(entries) };
    }
    const isEmpty = isScalar(node) && node.type === 'PLAIN' && /^(?:~|null|Null|NULL|)$/.test(node.source);
    return isEmpty ? { kind: 'empty', line } : { kind: 'text', line, text: node.source };
  };

  const visit = (node: ParsedNode | null, outerLine: number): YamlNode => {
    if (!node?.range) return { kind: 'empty', line: outerLine };
    const { line } = lines.linePos(node.range[0]);
    const target = isAlias(node) ? anchors.get(node.source) : undefined;
    const before = values;
    values += target?.size ?? 1;
    if (values > MAX_VALUES) {
      throw new ContentFault(`more values than the limit of ${MAX_VALUES}, with aliases written out.`, line);
    }
    if (target) return target.node;
    if (isAlias(node))
      throw new ContentFault(`no anchor ${quoted(`&${node.source}`)} comes before this alias.`, line);
    const converted = convert(node, line);
    if (node.anchor) anchors.set(node.anchor, { node: converted, size: values - before });
    return converted;
  };

  return visit(compose(withPlainSpaces(text), lines), 1);
}
