import { pick } from 'es-toolkit';
import { falsehoodIn } from '../../../src-shared/campaign/gate.ts';
import type { Coefficients, Condition } from '../../../src-shared/flow.ts';
import { holdsNumber, readTable, type TableRow } from '../../../src-shared/formats/read-table.ts';
import {
  numberIn,
  type PointColumns,
  pointColumnsOf,
  requireFlow,
} from '../../../src-shared/formats/result-cells.ts';
import { ContentFault, naming, plainText } from '../../../src-shared/formats/text.ts';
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

function numberOf(row: TableRow, name: string): number {
  return numberIn(row, [name], {});
}

function coefficientsIn(row: TableRow, columns: PointColumns, condition: Condition): Coefficients {
  const values = Object.fromEntries(
    RESULT_COLUMNS.map((name) => [name, numberOf(row, name)]),
  ) as Coefficients;
  requireFlow(row, columns, condition, values.cl);
  const falsehood = falsehoodIn(values, condition);
  if (falsehood) throw new ContentFault(falsehood, row.line);
  return values;
}

function rowsFor(problem: Problem, table: TableRow[]): Pool {
  const space = designSpace(problem);
  const axes = space.variables.map((axis) => ({ name: axis.name, snap: snapperOf(axis) }));
  const fixed = Object.entries(pick(quantitiesOf(problem), ['m', 'p', 't', 'alpha', 'cl', 'flap'])).filter(
    ([name, quantity]) => typeof quantity === 'number' && table[0]?.cell([name]) !== undefined,
  );
  const columns = pointColumnsOf(problem, 0);
  const pool = new Map<string, PoolRow>();
  for (const row of table) {
    const design = Object.fromEntries(axes.map(({ name, snap }) => [name, snap(numberOf(row, name))]));
    const holds = ([name, value]: [string, unknown]): boolean =>
      Math.abs(numberOf(row, name) - Number(value)) <= TOLERANCE;
    if (![...fixed, ...Object.entries(design)].every(holds)) continue;
    const key = space.key(design);
    if (pool.has(key)) {
      throw new ContentFault(`${space.label(design)} has a row already. Remove one of them.`, row.line);
    }
    pool.set(key, { design, coefficients: coefficientsIn(row, columns, space.conditions(design)[0]) });
  }
  if (pool.size === 0) throw new ContentFault("no row lies on the problem's grid.");
  return [...pool.values()];
}

/** The rows of a pool's CSV that lie on a problem's grid, with designs in that problem's variables. */
export function readPool(
  text: string,
  problem: Problem,
  fileName: string = 'The pool',
  onUnstatedFlow: (pool: Pool) => void = () => {},
): Pool {
  const columns = poolColumns(problem).map((name) => [name]);
  return naming(fileName, () => {
    const table = readTable(plainText(text, fileName, MAX_MEGABYTES), columns, MAX_POOL_DESIGNS).filter(
      (row) => holdsNumber(row, columns),
    );
    const pool = rowsFor(problem, table);
    if (!table[0].cell(pointColumnsOf(problem, 0)('re'))) onUnstatedFlow(pool);
    return pool;
  });
}
