import { Table } from '@mantine/core';
import type { JSX } from 'react';
import { againstBaseline } from '../../src-shared/campaign/baseline.ts';
import { bestOf } from '../../src-shared/campaign/best.ts';
import { usesAdvisor } from '../../src-shared/campaign/method.ts';
import { plannedDesigns } from '../../src-shared/campaign/progress.ts';
import { wasEdited } from '../../src-shared/campaign/rounds.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import {
  formatCost,
  formatCount,
  formatObjective,
  formatPercent,
  NO_VALUE,
} from '../../src-shared/format.ts';
import { describeObjective } from '../../src-shared/problem/objective.ts';
import { Panel } from '../components/Panel.tsx';
import { StatusBadge } from '../components/StatusBadge.tsx';
import { rowOf } from '../open-campaign/rows.ts';
import shared from '../workbench/workbench.module.css';
import { CampaignName } from './CampaignName.tsx';
import type { Compared } from './compared.ts';

const ADVISORS = { builtin: 'built-in advisor', claude: 'Claude' };

function baselineCell(state: CampaignState): string {
  const { baseline = null, gain = null, beaten = null } = againstBaseline(state) ?? {};
  if (baseline === null) return NO_VALUE;
  const verdict = beaten ? `beaten${gain === null ? '' : ` by ${formatPercent(gain, 1)}`}` : 'not beaten';
  return `${formatObjective(baseline)}, ${verdict.replaceAll(' ', '\u00a0')}`;
}

/** These hold words, which wrap so that the table fits. */
const wordsIn = (heading: string): true | undefined =>
  ['Method', 'Baseline', 'Best design'].includes(heading) || undefined;

const COLUMNS: Record<string, (state: CampaignState) => string> = {
  Method: ({ method }) =>
    usesAdvisor(method) ? `${method.strategy}, ${ADVISORS[method.advisor]}` : method.strategy,
  Best: (state) =>
    state.best === null
      ? NO_VALUE
      : `${describeObjective(state.problem).symbol} ${formatObjective(bestOf(state)?.outcome.objective)}`,
  Baseline: baselineCell,
  'Best design': (state) => (state.best === null ? NO_VALUE : rowOf(state, state.best).label),
  'Found at': ({ best }) => (best === null ? NO_VALUE : `#${best + 1}`),
  Designs: (state) => `${formatCount(state.observations.length)} of ${formatCount(plannedDesigns(state))}`,
  "Expert's edits": ({ rounds }) => formatCount(rounds.filter(wasEdited).length),
  'Solver runs': ({ solverRuns }) => formatCount(solverRuns),
  'Model calls': ({ usage }) => formatCount(usage.calls),
  Tokens: ({ usage }) => formatCount(usage.inputTokens + usage.outputTokens),
  Cost: ({ usage }) => formatCost(usage.cost),
};

export function Scoreboard({ campaigns }: { campaigns: Compared[] }): JSX.Element {
  const forked = campaigns.some(({ state }) => state.parent);
  return (
    <Panel
      title="Results and cost"
      note={forked && "a fork's figures include the steps that it shares"}
      flush
      scroll
    >
      <Table className={shared.table} mb={6}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th data-words>Campaign</Table.Th>
            <Table.Th data-words>Status</Table.Th>
            {Object.keys(COLUMNS).map((heading) => (
              <Table.Th key={heading} data-words={wordsIn(heading)} style={{ whiteSpace: 'normal' }}>
                {heading}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {campaigns.map((campaign) => (
            <Table.Tr key={campaign.id} h={32}>
              <Table.Th scope="row" data-words>
                <CampaignName campaign={campaign} />
              </Table.Th>
              <Table.Td data-words>
                <StatusBadge status={campaign.status} />
              </Table.Td>
              {Object.entries(COLUMNS).map(([heading, read]) => (
                <Table.Td
                  key={heading}
                  data-words={wordsIn(heading)}
                  fw={heading === 'Best' ? 600 : undefined}
                >
                  {read(campaign.state)}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}
