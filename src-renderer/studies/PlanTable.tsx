import type { JSX, ReactNode } from 'react';
import type { StudyStatus } from '../../src-main/api/studies.ts';
import type { Column } from '../../src-shared/figure/table.ts';
import { formatCost, formatCount, NO_VALUE } from '../../src-shared/format.ts';
import { DataTable } from '../components/DataTable.tsx';
import { RunsBar, runsDone } from './StudyProgress.tsx';
import classes from './studies.module.css';

type Line = StudyStatus['arms'][number];

const FOR_ALL: Column<Line, ReactNode>[] = [
  { title: 'Method', cell: ({ name }) => name },
  { title: 'Progress', words: true, cell: (line) => <RunsBar {...line} /> },
  { title: 'Runs', cell: runsDone },
];

const FOR_CLAUDE: Column<Line>[] = [
  { title: 'Model failed', cell: ({ failed }) => (failed > 0 ? formatCount(failed) : NO_VALUE) },
  { title: 'Spent', cell: ({ spent }) => (spent > 0 ? formatCost(spent) : NO_VALUE) },
  { title: 'Calls left', cell: ({ calls }) => (calls > 0 ? formatCount(calls) : NO_VALUE) },
  { title: 'Cost left', cell: ({ calls, cost }) => (calls > 0 ? formatCost(cost) : NO_VALUE) },
  {
    title: 'Model',
    words: true,
    cell: ({ models, advisor }) => [...models, ...(advisor === 'builtin' ? ['built-in'] : [])].join(', '),
  },
];

/** How far each method has come, and what the rest is likely to cost. */
export function PlanTable({ study }: { study: StudyStatus }): JSX.Element {
  const paid = study.arms.some(({ models, spent }) => models.length > 0 || spent > 0);
  const rows = [...study.arms, { ...study, name: 'All methods', models: [] }];
  return (
    <DataTable rows={rows} columns={[...FOR_ALL, ...(paid ? FOR_CLAUDE : [])]} className={classes.plan} />
  );
}
