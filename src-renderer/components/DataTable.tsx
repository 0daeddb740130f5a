import { Table } from '@mantine/core';
import type { JSX, ReactNode } from 'react';
import type { Column } from '../../src-shared/figure/table.ts';
import classes from './DataTable.module.css';

interface DataTableProps<Row> {
  rows: readonly Row[];
  columns: Column<Row, ReactNode>[];
}

export function DataTable<Row>({ rows, columns }: DataTableProps<Row>): JSX.Element {
  const [first, ...rest] = columns;
  return (
    <Table className={classes.table} mb={4}>
      <Table.Thead>
        <Table.Tr>
          {columns.map(({ title, hint, words }) => (
            <Table.Th key={title} title={hint} data-words={words || title === first.title || undefined}>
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
            {rest.map(({ title, words, cell, tone, strong }) => (
              <Table.Td key={title} data-words={words} c={tone?.(row)} fw={strong?.(row) ? 600 : undefined}>
                {cell(row)}
              </Table.Td>
            ))}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
