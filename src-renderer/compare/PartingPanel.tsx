import { Table, Text } from '@mantine/core';
import { upperFirst, words } from 'es-toolkit';
import type { JSX } from 'react';
import type { Method } from '../../src-shared/campaign/method.ts';
import { beliefOf } from '../../src-shared/campaign/rounds.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { describeDecision, describeRegion } from '../../src-shared/campaign/trail.ts';
import { formatCount, formatObjective, NO_VALUE } from '../../src-shared/format.ts';
import { describeObjective } from '../../src-shared/problem/assess.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { rowOf } from '../campaign/timeline/rows.ts';
import { Panel } from '../components/Panel.tsx';
import shared from '../workbench/workbench.module.css';
import { CampaignName } from './CampaignName.tsx';
import classes from './Compare.module.css';
import type { Compared } from './compared.ts';
import { type Parting, partingOf } from './parting.ts';

type Fact = [label: string, read: (state: CampaignState) => string | undefined];

function describeDesign(state: CampaignState, index: number): string | undefined {
  if (index >= state.observations.length + state.pending.length) return undefined;
  const { label, objective, standing } = rowOf(state, index);
  const { symbol } = describeObjective(state.problem);
  return `${label}: ${objective === null ? standing : `${symbol} ${formatObjective(objective)}`}`;
}

function settingFact(setting: keyof Method): Fact {
  const shown = (value: unknown): string =>
    typeof value === 'object' ? JSON.stringify(value) : String(value ?? NO_VALUE);
  return [upperFirst(words(setting).join(' ').toLowerCase()), ({ method }) => shown(method[setting])];
}

function factsOf({ iteration, sharedDesigns, settings }: Parting): Fact[] {
  const ofRound = (
    label: string,
    read: (round: CampaignState['rounds'][number], state: CampaignState) => string,
  ): Fact => [
    label,
    (state) =>
      iteration && state.rounds[iteration - 1] ? read(state.rounds[iteration - 1], state) : undefined,
  ];
  return [
    ...settings.map(settingFact),
    ofRound('Decision', (round) => upperFirst(describeDecision(round))),
    ofRound('Hypothesis', (round) => beliefOf(round).hypothesis),
    ofRound('Region', (round, { problem }) =>
      upperFirst(describeRegion(designSpace(problem), beliefOf(round).region)),
    ),
    [`Design #${sharedDesigns + 1}`, (state) => describeDesign(state, sharedDesigns)],
  ];
}

function summaryOf({ sharedEvents, sharedDesigns, iteration }: Parting): string {
  const events = sharedEvents > 0 ? `${formatCount(sharedEvents, 'logged event')} and ` : '';
  const common =
    sharedEvents + sharedDesigns > 0
      ? `They share ${events}their first ${formatCount(sharedDesigns, 'design')}`
      : 'They share no history';
  if (iteration === null) return `${common}, and no decision differs.`;
  return `${common}, and parted ${iteration === 0 ? 'at the starting designs' : `at iteration ${iteration}`}.`;
}

/** What two campaigns have in common, and only what differed where they parted. */
export function PartingPanel({ pair }: { pair: [Compared, Compared] }): JSX.Element {
  const parting = partingOf(...pair);
  const rows = factsOf(parting)
    .map(([label, read]) => ({ label, cells: pair.map(({ state }) => read(state) || NO_VALUE) }))
    .filter(({ cells }) => cells[0] !== cells[1]);
  return (
    <Panel title="Where they parted" note={summaryOf(parting)} flush>
      <Table className={`${shared.table} ${classes.parting}`} mb={6}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th w={130} data-words>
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
                  <Text size="xs" className={shared.prose} lineClamp={8}>
                    {cell}
                  </Text>
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
          {rows.length === 0 && (
            <Table.Tr>
              <Table.Td colSpan={3} c="dimmed" data-words>
                Nothing, in their methods or their designs.
              </Table.Td>
            </Table.Tr>
          )}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}
