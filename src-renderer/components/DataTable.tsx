import type { JSX, ReactNode } from 'react';
import type { Column } from '../../src-shared/figure/table.ts';
import { cssColor } from '../../src-shared/palette.ts';
import classes from './DataTable.module.css';
import { Placeholder } from './Placeholder.tsx';

interface DataTableProps<Row> {
  rows: readonly Row[];
  columns: Column<Row, ReactNode>[];
  /** Stands in place of a table with no rows. */
  empty?: string;
  className?: string;
}

export function DataTable<Row>({ rows, columns, empty, className = '' }: DataTableProps<Row>): JSX.Element {
  if (rows.length === 0 && empty) return <Placeholder>{empty}</Placeholder>;
  const [first, ...rest] = columns;
  return (
    <table className={`${classes.table} ${className}`}>
      <thead>
        <tr>
          {columns.map(({ title, hint, words }, place) => (
            <th key={place} title={hint} data-words={words || place === 0 || undefined}>
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, place) => (
          <tr key={place}>
            <th scope="row" data-words>
              {first.cell(row)}
            </th>
            {rest.map(({ words, cell, tone, strong, detail }, column) => {
              const color = tone?.(row);
              const style = { color: color && cssColor(color), fontWeight: strong?.(row) ? 600 : undefined };
              return (
                <td key={column} data-words={words} title={detail?.(row)} style={style}>
                  {cell(row)}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
