import type { JSX, ReactNode } from 'react';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import type { Column } from '../../src-shared/figure/table.ts';
import { formatCount } from '../../src-shared/format.ts';
import { DataTable } from '../components/DataTable.tsx';
import { Panel } from '../components/Panel.tsx';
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
  type Difference = Column<(typeof rows)[number], ReactNode>;
  const columns: Difference[] = [
    { title: 'What differs', cell: ({ label }) => label },
    ...pair.map(
      (campaign, side): Difference => ({
        title: <CampaignName campaign={campaign} />,
        words: true,
        cell: ({ cells }) => cells[side],
      }),
    ),
  ];
  return (
    <Panel title="Where they parted" note={summaryOf(divergence, results.length)} flush>
      <DataTable
        rows={rows}
        columns={columns}
        empty="Nothing differs, in their methods, their designs or their results."
        className={classes.divergence}
      />
    </Panel>
  );
}
