import type { JSX, ReactNode } from 'react';
import { againstBaseline } from '../../src-shared/campaign/baseline.ts';
import { bestOf } from '../../src-shared/campaign/best.ts';
import { nameResult } from '../../src-shared/campaign/design-name.ts';
import { usesAdvisor } from '../../src-shared/campaign/method.ts';
import { plannedDesigns } from '../../src-shared/campaign/progress.ts';
import { wasEdited } from '../../src-shared/campaign/rounds.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import type { Column } from '../../src-shared/figure/table.ts';
import {
  formatCost,
  formatCount,
  formatObjective,
  formatPercent,
  NO_VALUE,
} from '../../src-shared/format.ts';
import { describeObjective } from '../../src-shared/problem/objective.ts';
import { DataTable } from '../components/DataTable.tsx';
import { Panel } from '../components/Panel.tsx';
import { StatusBadge } from '../components/StatusBadge.tsx';
import { CampaignName } from './CampaignName.tsx';
import type { Compared } from './compared.ts';

const ADVISORS = { builtin: 'built-in advisor', claude: 'Claude' };

function baselineCell(state: CampaignState): string {
  const { baseline = null, gain = null, beaten = null } = againstBaseline(state) ?? {};
  if (baseline === null) return NO_VALUE;
  const verdict = beaten ? `beaten${gain === null ? '' : ` by ${formatPercent(gain, 1)}`}` : 'not beaten';
  return `${formatObjective(baseline)}, ${verdict.replaceAll(' ', '\u00a0')}`;
}

const COLUMNS: Column<Compared, ReactNode>[] = [
  { title: 'Campaign', cell: (campaign) => <CampaignName campaign={campaign} /> },
  { title: 'Status', words: true, cell: ({ status }) => <StatusBadge status={status} /> },
  {
    title: 'Method',
    words: true,
    cell: ({ state: { method } }) =>
      usesAdvisor(method) ? `${method.strategy}, ${ADVISORS[method.advisor]}` : method.strategy,
  },
  {
    title: 'Best',
    strong: () => true,
    cell: ({ state }) =>
      state.best === null
        ? NO_VALUE
        : `${describeObjective(state.problem).symbol} ${formatObjective(bestOf(state)?.outcome.objective)}`,
  },
  { title: 'Baseline', words: true, cell: ({ state }) => baselineCell(state) },
  {
    title: 'Best design',
    words: true,
    cell: ({ state }) => {
      const best = bestOf(state);
      return best ? nameResult(state, best.design) : NO_VALUE;
    },
  },
  { title: 'Found at', cell: ({ state: { best } }) => (best === null ? NO_VALUE : `#${best + 1}`) },
  {
    title: 'Designs',
    cell: ({ state }) => `${formatCount(state.observations.length)} of ${formatCount(plannedDesigns(state))}`,
  },
  { title: "Expert's edits", cell: ({ state }) => formatCount(state.rounds.filter(wasEdited).length) },
  { title: 'Solver runs', cell: ({ state }) => formatCount(state.solverRuns) },
  { title: 'Model calls', cell: ({ state }) => formatCount(state.usage.calls) },
  { title: 'Tokens', cell: ({ state: { usage } }) => formatCount(usage.inputTokens + usage.outputTokens) },
  { title: 'Cost', cell: ({ state }) => formatCost(state.usage.cost) },
];

export function Scoreboard({ campaigns }: { campaigns: Compared[] }): JSX.Element {
  const forked = campaigns.some(({ state }) => state.parent);
  return (
    <Panel
      title="Results and cost"
      note={forked && "a fork's figures include the steps that it shares"}
      flush
      scroll
    >
      <DataTable rows={campaigns} columns={COLUMNS} />
    </Panel>
  );
}
