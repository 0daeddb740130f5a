import { attempt, isPlainObject, lowerCase, upperFirst } from 'es-toolkit';
import type { ToolCall } from '../../../src-shared/campaign/deliberation.ts';
import { inSentence } from '../../../src-shared/format.ts';
import type { Measure } from '../../../src-shared/measures/measure.ts';
import { POINT_MEASURES } from '../../../src-shared/measures/point.ts';
import { LEVERS } from '../../../src-shared/problem/levers.ts';

/** No tool's input is nested deeper, but a model may write anything. */
const DEEPEST = 5;
const CELL_BORDER = '|';

const TERMS = new Map([
  ...Object.entries<Measure>(POINT_MEASURES).map(([name, { symbol }]) => [name, symbol] as const),
  ...Object.entries(LEVERS).map(([name, { label }]) => [name, inSentence(label)] as const),
]);

/** A lever or a measure by the name that the screens give it. Any other text is as it was. */
export function termFor(text: string): string {
  return TERMS.get(text) ?? text;
}

function fieldsOf(value: object): [name: string, value: unknown][] {
  return Object.entries(value).filter(
    ([, part]) => part !== '' && !(Array.isArray(part) && part.length === 0),
  );
}

function inWords(value: unknown, depth: number): string {
  if (depth > DEEPEST) return '…';
  if (Array.isArray(value)) return value.map((item) => inWords(item, depth + 1)).join('\n');
  if (!isPlainObject(value)) return termFor(String(value));
  return fieldsOf(value)
    .map(([name, part]) => `${lowerCase(name)}: ${inWords(part, depth + 1)}`)
    .join(', ');
}

/** The cause of a refusal is worded for the model, so it shows only once the line is opened. */
export function lineOf({ tool, summary, failed }: ToolCall): string {
  return failed ? `${upperFirst(lowerCase(tool))}: refused` : summary;
}

/** What a tool was asked, as a label and its value for each field. */
export function askedOf(input: string): [label: string, value: string][] {
  const [fault, asked] = attempt((): unknown => JSON.parse(input));
  if (fault || !isPlainObject(asked)) return [['Input', input]];
  return fieldsOf(asked).map(([name, value]) => [upperFirst(lowerCase(name)), inWords(value, 1)]);
}

export interface Passage {
  text: string;
  /** The table under it, with its header first. */
  rows: string[][];
}

/** A tool's result as paragraphs, and the tables that it wrote as lines of cells. */
export function passagesOf(result: string): Passage[] {
  return result.split('\n\n').map((paragraph) => {
    const [first, ...rest] = paragraph.split('\n');
    const isTable = rest.length > 1 && rest.every((line) => line.includes(CELL_BORDER));
    const cellsOf = (line: string): string[] => line.split(CELL_BORDER).map((cell) => cell.trim());
    return isTable ? { text: first, rows: rest.map(cellsOf) } : { text: paragraph, rows: [] };
  });
}
