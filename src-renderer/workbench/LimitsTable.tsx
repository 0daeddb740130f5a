import { Table, Text } from '@mantine/core';
import { clamp } from 'es-toolkit';
import type { JSX } from 'react';
import { formatFixed } from '../../src-shared/format.ts';
import type { Margin } from '../../src-shared/problem/design.ts';
import { Placeholder } from '../components/Placeholder.tsx';
import classes from './workbench.module.css';

export type Limit = Margin & { predicted?: boolean };

/** Three significant digits of the larger of the bound and the value. */
function decimalsOf({ bound, value }: Margin): number {
  return clamp(2 - Math.floor(Math.log10(Math.max(Math.abs(bound), Math.abs(value)) || 1)), 1, 5);
}

function Row({ limit }: { limit: Limit }): JSX.Element {
  const { label, unit, side, bound, value, slack, predicted } = limit;
  const shown = (number: number): string => formatFixed(number, decimalsOf(limit));
  const margin = Math.abs(value - bound);
  const about = predicted ? '≈ ' : '';
  return (
    <Table.Tr>
      <Table.Th scope="row" data-words>
        {label}{' '}
        <Text span inherit c="dimmed" fw={400}>
          {unit && `(${unit})`}
        </Text>
      </Table.Th>
      <Table.Td c="dimmed">
        {side === 'min' ? '≥' : '≤'} {shown(bound)}
      </Table.Td>
      <Table.Td c={predicted ? 'predicted' : undefined}>{about + shown(value)}</Table.Td>
      <Table.Td c={slack < 0 ? 'failed' : predicted ? 'predicted' : 'best'} fw={slack < 0 ? 600 : undefined}>
        {`${about}${slack < 0 ? '-' : '+'}${shown(margin)}`}
      </Table.Td>
    </Table.Tr>
  );
}

export function describeLimits(limits: Limit[]): string | null {
  if (limits.length === 0) return null;
  const broken = limits.filter(({ slack }) => slack < 0).length;
  return broken === 0 ? 'all met' : `${broken} of ${limits.length} broken`;
}

export function LimitsTable({ limits }: { limits: Limit[] }): JSX.Element {
  if (limits.length === 0) return <Placeholder>There is no limit to show.</Placeholder>;
  return (
    <Table className={classes.table} mb={4}>
      <Table.Thead>
        <Table.Tr>
          <Table.Th data-words>Quantity</Table.Th>
          <Table.Th>Limit</Table.Th>
          <Table.Th>Value</Table.Th>
          <Table.Th title="Negative where the limit is broken">Margin</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {limits.map((limit, place) => (
          <Row key={place} limit={limit} />
        ))}
      </Table.Tbody>
    </Table>
  );
}
