import type { JSX } from 'react';
import { LIMIT_COLUMNS, type Limit } from '../../src-shared/figure/limits.ts';
import { DataTable } from '../components/DataTable.tsx';
import { Placeholder } from '../components/Placeholder.tsx';

export function LimitsTable({ limits }: { limits: Limit[] }): JSX.Element {
  if (limits.length === 0) return <Placeholder>There is no limit to show.</Placeholder>;
  return <DataTable rows={limits} columns={LIMIT_COLUMNS} />;
}
