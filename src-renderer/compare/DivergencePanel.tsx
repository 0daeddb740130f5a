import { Table, Text } from '@mantine/core';
import type { JSX } from 'react';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { formatCount } from '../../src-shared/format.ts';
import table from '../components/DataTable.module.css';
import { Panel } from '../components/Panel.tsx';
import shared from '../workbench/workbench.module.css';
import { CampaignName } from './CampaignName.tsx';
import classes from './Compare.module.css';
import type { Compared } from './compared.ts';
import { type Divergence, divergenceOf } from './divergence.ts';
import { differentChoices, differentResults } from './divergence-facts.ts';

const MOST_RESULTS = 12;

function summaryOf({ sharedEvents, sharedDesigns, iteration }: Divergence, results: number): string {
  const events = sharedEvents > 0 ? `${formatCount(sharedEvents, 'logged event')} and ` : '';
  const common =
    sharedEvents + sharedDesigns > 0
      ? `They share ${events}their first ${formatCount(sharedDesigns, 'design')}`
      : 'They share no history';
  const place = iteration === 0 ? 'at the starting designs' : `at iteration ${iteration}`;
  const decisions = `${common}, and ${iteration === null ? 'no decision differs' : `parted ${place}`}.`;
  if (results === 0) return decisions;
  const listed = results > MOST_RESULTS ? `, of which the first ${MOST_RESULTS} are listed` : '';
  return `${decisions} ${formatCount(results, 'result differs', 'results differ')}${listed}.`;
}

/** What two campaigns have in common, and only what differed where they parted. */
export function DivergencePanel({ pair }: { pair: [Compared, Compared] }): JSX.Element {
  const divergence = divergenceOf(...pair);
  const states: [CampaignState, CampaignState] = [pair[0].state, pair[1].state];
  const results = differentResults(divergence, states);
  const rows = [...results.slice(0, MOST_RESULTS), ...differentChoices(divergence, states)];
  return (
    <Panel title="Where they parted" note={summaryOf(divergence, results.length)} flush>
      <Table className={`${table.table} ${classes.divergence}`} mb={6}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th w={170} data-words>
              What differs
            </Table.Th>
            {pair.map((campaign) => (
              <Table.Th key={campaign.id} data-words>
                <CampaignName campaign={campaign} />
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map(({ label, cells }) => (
            <Table.Tr key={label}>
              <Table.Th scope="row" data-words>
                {label}
              </Table.Th>
              {cells.map((cell, side) => (
                <Table.Td key={pair[side].id} data-words>
                  <Text size="xs" className={shared.prose}>
                    {cell}
                  </Text>
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
          {rows.length === 0 && (
            <Table.Tr>
              <Table.Td colSpan={3} c="dimmed" data-words>
                Nothing, in their methods, their designs or their results.
              </Table.Td>
            </Table.Tr>
          )}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}
