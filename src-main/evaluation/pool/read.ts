import { dsvFormat } from 'd3-dsv';
import { omit } from 'es-toolkit';
import { type Coefficients, coefficientsSchema } from '../../../src-shared/flow.ts';
import { readNumber } from '../../../src-shared/formats/numbers.ts';
import { ContentFault, foldName, naming, plainText, quoted } from '../../../src-shared/formats/text.ts';
import type { Design } from '../../../src-shared/problem/design.ts';

export interface PoolRow {
  design: Design;
  coefficients: Coefficients;
}

/** Results computed in advance for a single-point problem. A design that did not solve has no row. */
export interface Pool {
  variables: string[];
  rows: PoolRow[];
}

export const RESULT_COLUMNS = ['alpha', 'cl', 'cd', 'cm'] as const;

const MAX_MEGABYTES = 20;
const SEPARATORS = [',', ';', '\t', '|'];

interface Header {
  index: number;
  names: string[];
  split(line: string): string[];
}

/** The first line that names the results, under whichever separator makes it do so. */
function findHeader(lines: string[]): Header {
  const formats = SEPARATORS.map((separator) => dsvFormat(separator));
  for (const [index, line] of lines.slice(0, 100).entries()) {
    for (const format of formats) {
      const split = (text: string): string[] => format.parseRows(text)[0] ?? [];
      const names = split(line).map(foldName);
      if (!RESULT_COLUMNS.every((name) => names.includes(name))) continue;
      const twice = names.find((name, column) => name !== '' && names.indexOf(name) !== column);
      if (twice) throw new ContentFault(`the column ${quoted(twice)} appears twice.`, index + 1);
      return { index, names, split };
    }
  }
  throw new ContentFault(`no header was found. It must name the variables and ${RESULT_COLUMNS.join(', ')}.`);
}

function readRow(cells: string[], names: string[], line: number): PoolRow {
  if (cells.slice(names.length).some((cell) => cell.trim() !== '')) {
    throw new ContentFault(`it has ${cells.length} cells, but the header has ${names.length}.`, line);
  }
  const values: Design = {};
  for (const [column, name] of names.entries()) {
    if (name === '') continue;
    const value = readNumber(cells[column] ?? '');
    if (value === null)
      throw new ContentFault(`${name} is ${quoted(cells[column] ?? '')}, not a number.`, line);
    values[name] = value;
  }
  if (values.cd <= 0) throw new ContentFault(`cd is ${values.cd}, but must be above 0.`, line);
  return { design: omit(values, ['cl', 'cd', 'cm']), coefficients: coefficientsSchema.parse(values) };
}

/** Reads a pool's CSV. Every column but cl, cd and cm is taken for a variable, named in lower case. */
export function readPool(text: string, fileName: string = 'The pool'): Pool {
  const lines = plainText(text, fileName, MAX_MEGABYTES).split('\n');
  return naming(fileName, () => {
    const header = findHeader(lines);
    const rows = lines.flatMap((line, index) => {
      const cells = index > header.index ? header.split(line) : [];
      return cells.some((cell) => cell.trim() !== '') ? readRow(cells, header.names, index + 1) : [];
    });
    if (rows.length === 0) throw new ContentFault('it has a header but no results.');
    return { variables: Object.keys(rows[0].design), rows };
  });
}
