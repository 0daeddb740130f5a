import { Table } from '@mantine/core';
import type { JSX, ReactNode } from 'react';
import type { Column } from '../../src-shared/figure/table.ts';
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
    <Table className={`${classes.table} ${className}`} mb={4}>
      <Table.Thead>
        <Table.Tr>
          {columns.map(({ title, hint, words }, place) => (
            <Table.Th key={place} title={hint} data-words={words || place === 0 || undefined}>
              {title}
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map((row, place) => (
          <Table.Tr key={place}>
            <Table.Th scope="row" data-words>
              {first.cell(row)}
            </Table.Th>
            {rest.map(({ words, cell, tone, strong, detail }, column) => (
              <Table.Td
                key={column}
                data-words={words}
                title={detail?.(row)}
                c={tone?.(row)}
                fw={strong?.(row) ? 600 : undefined}
              >
                {cell(row)}
              </Table.Td>
            ))}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
