import { type Coefficients, coefficientsSchema } from '../../../src-shared/flow.ts';
import { readNumber } from '../../../src-shared/formats/numbers.ts';
import { readTable, type TableRow } from '../../../src-shared/formats/read-table.ts';
import { ContentFault, naming, plainText, quoted } from '../../../src-shared/formats/text.ts';
import type { Design } from '../../../src-shared/problem/design.ts';
import { snapperOf } from '../../../src-shared/problem/grid.ts';
import type { Problem } from '../../../src-shared/problem/schema.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';
import { MAX_POOL_DESIGNS, poolColumns, quantitiesOf, RESULT_COLUMNS } from './layout.ts';

interface PoolRow {
  design: Design;
  coefficients: Coefficients;
}

/** Results computed in advance, one row a design. A design that did not solve has no row. */
export type Pool = PoolRow[];

const MAX_MEGABYTES = 20;
const TOLERANCE = 1e-9;

function numberIn(row: TableRow, name: string): number {
  const text = row.cell([name]) ?? '';
  const value = readNumber(text);
  if (value === null) throw new ContentFault(`${name} is ${quoted(text)}, not a number.`, row.line);
  return value;
}

function coefficientsIn(row: TableRow): Coefficients {
  const values = Object.fromEntries(RESULT_COLUMNS.map((name) => [name, numberIn(row, name)]));
  if (values.cd <= 0) throw new ContentFault(`cd is ${values.cd}, but must be above 0.`, row.line);
  return coefficientsSchema.parse(values);
}

function rowsFor(problem: Problem, table: TableRow[]): Pool {
  const space = designSpace(problem);
  const axes = space.variables.map((axis) => ({ name: axis.name, snap: snapperOf(axis) }));
  const fixed = Object.entries(quantitiesOf(problem)).filter(
    ([name, quantity]) => typeof quantity === 'number' && table[0]?.cell([name]) !== undefined,
  );
  const pool = new Map<string, PoolRow>();
  for (const row of table) {
    const design = Object.fromEntries(axes.map(({ name, snap }) => [name, snap(numberIn(row, name))]));
    const holds = ([name, value]: [string, unknown]): boolean =>
      Math.abs(numberIn(row, name) - Number(value)) <= TOLERANCE;
    if (![...fixed, ...Object.entries(design)].every(holds)) continue;
    const key = space.key(design);
    if (pool.has(key)) {
      throw new ContentFault(`${space.label(design)} has a row already. Remove one of them.`, row.line);
    }
    pool.set(key, { design, coefficients: coefficientsIn(row) });
  }
  if (pool.size === 0) throw new ContentFault("no row lies on the problem's grid.");
  return [...pool.values()];
}

/** The rows of a pool's CSV that lie on a problem's grid, with designs in that problem's variables. */
export function readPool(text: string, problem: Problem, fileName: string = 'The pool'): Pool {
  const columns = poolColumns(problem).map((name) => [name]);
  return naming(fileName, () =>
    rowsFor(problem, readTable(plainText(text, fileName, MAX_MEGABYTES), columns, MAX_POOL_DESIGNS)),
  );
}
