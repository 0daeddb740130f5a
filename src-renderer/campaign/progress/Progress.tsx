import type { JSX } from 'react';
import { bestOf } from '../../../src-shared/campaign/best.ts';
import { plannedDesigns } from '../../../src-shared/campaign/progress.ts';
import { convergenceFigure } from '../../../src-shared/figure/results.ts';
import { formatObjective } from '../../../src-shared/format.ts';
import { sourceOf } from '../../../src-shared/problem/evaluators.ts';
import { Chart } from '../../chart/Chart.tsx';
import { Legend } from '../../chart/Legend.tsx';
import { Panel } from '../../components/Panel.tsx';
import { Placeholder } from '../../components/Placeholder.tsx';
import { useObjectiveSymbol } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';

export function Progress(): JSX.Element {
  const shown = useCampaign((campaign) => campaign.shown);
  const selected = useCampaign((campaign) => campaign.selected);
  const select = useCampaign((campaign) => campaign.select);
  const planned = useCampaign(({ live }) => plannedDesigns(live));
  const symbol = useObjectiveSymbol();
  const best = bestOf(shown);
  const figure = convergenceFigure(shown, planned, selected);
  const record = best && `${symbol} ${formatObjective(best.outcome.objective)} at #${best.index + 1}`;
  return (
    <Panel
      title="Best so far"
      note={best && `${record}${sourceOf(best.evaluation).lookedUp ? ', looked up' : ''}`}
      actions={<Legend series={figure.series} />}
      flush
    >
      {shown.observations.length === 0 ? (
        <Placeholder>Each result will be plotted here as it comes in.</Placeholder>
      ) : (
        <Chart figure={{ ...figure, label: `${figure.label}: ${record ?? 'none yet'}` }} onPick={select} />
      )}
    </Panel>
  );
}
