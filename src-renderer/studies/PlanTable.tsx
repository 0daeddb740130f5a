import { Table } from '@mantine/core';
import type { JSX } from 'react';
import type { StudyStatus } from '../../src-main/api/studies.ts';
import { formatCost, formatCount, NO_VALUE } from '../../src-shared/format.ts';
import lists from '../components/lists.module.css';
import { RunsBar, runsDone } from './StudyProgress.tsx';
import classes from './studies.module.css';

type Line = StudyStatus['arms'][number];

const FOR_CLAUDE: { title: string; align: 'left' | 'right'; cell(line: Line): string }[] = [
  {
    title: 'Model failed',
    align: 'right',
    cell: ({ failed }) => (failed > 0 ? formatCount(failed) : NO_VALUE),
  },
  { title: 'Spent', align: 'right', cell: ({ spent }) => (spent > 0 ? formatCost(spent) : NO_VALUE) },
  { title: 'Calls left', align: 'right', cell: ({ calls }) => (calls > 0 ? formatCount(calls) : NO_VALUE) },
  {
    title: 'Cost left',
    align: 'right',
    cell: ({ calls, cost }) => (calls > 0 ? formatCost(cost) : NO_VALUE),
  },
  {
    title: 'Model',
    align: 'left',
    cell: ({ models, advisor }) => [...models, ...(advisor === 'builtin' ? ['built-in'] : [])].join(', '),
  },
];

/** How far each method has come, and what the rest is likely to cost. */
export function PlanTable({ study }: { study: StudyStatus }): JSX.Element {
  const columns = study.arms.some(({ models, spent }) => models.length > 0 || spent > 0) ? FOR_CLAUDE : [];
  const row = (line: Line): JSX.Element => (
    <Table.Tr key={line.name}>
      <Table.Td>{line.name}</Table.Td>
      <Table.Td w={columns.length > 0 ? '16%' : '55%'}>
        <RunsBar {...line} />
      </Table.Td>
      <Table.Td ta="right">{runsDone(line)}</Table.Td>
      {columns.map(({ title, align, cell }) => (
        <Table.Td key={title} ta={align}>
          {cell(line)}
        </Table.Td>
      ))}
    </Table.Tr>
  );
  return (
    <Table className={`${lists.table} ${classes.plan}`} fz="sm" horizontalSpacing={12} verticalSpacing={5}>
      <Table.Thead>
        <Table.Tr>
          <Table.Th>Method</Table.Th>
          <Table.Th>Progress</Table.Th>
          <Table.Th ta="right">Runs</Table.Th>
          {columns.map(({ title, align }) => (
            <Table.Th key={title} ta={align}>
              {title}
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>{study.arms.map(row)}</Table.Tbody>
      <Table.Tfoot>{row({ ...study, name: 'All methods', models: [] })}</Table.Tfoot>
    </Table>
  );
}
