import type { JSX } from 'react';
import { baselineObjective, bestOf } from '../../../src-shared/campaign/best.ts';
import { plannedDesigns } from '../../../src-shared/campaign/progress.ts';
import { formatObjective } from '../../../src-shared/format.ts';
import { direction } from '../../../src-shared/problem/objective.ts';
import { Chart } from '../../chart/Chart.tsx';
import { MarkLegend, Marks, observationMarks, pickedAt } from '../../chart/Marks.tsx';
import { paddedSpan } from '../../chart/padded-span.ts';
import { recordSteps, stepPath } from '../../chart/record.ts';
import { Panel } from '../../components/Panel.tsx';
import { Placeholder } from '../../components/Placeholder.tsx';
import { isLookedUp, useObjectiveSymbol } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';

export function Progress(): JSX.Element {
  const shown = useCampaign((campaign) => campaign.shown);
  const selected = useCampaign((campaign) => campaign.selected);
  const select = useCampaign((campaign) => campaign.select);
  const planned = useCampaign(({ live }) => plannedDesigns(live));
  const symbol = useObjectiveSymbol();
  const baseline = baselineObjective(shown);
  const best = bestOf(shown);
  const domain = paddedSpan([baseline, ...shown.observations.map(({ outcome }) => outcome.objective)]);
  const marks = observationMarks(
    shown.observations,
    { best: shown.best, selected },
    ({ index, outcome }) => ({
      x: index + 1,
      y: outcome.objective ?? domain[direction(shown.problem) > 0 ? 0 : 1],
    }),
  );
  const record = best && `${symbol} ${formatObjective(best.outcome.objective)} at #${best.index + 1}`;
  return (
    <Panel
      title="Best so far"
      note={best && `${record}${isLookedUp(best) ? ', looked up' : ''}`}
      actions={<MarkLegend marks={marks} />}
      flush
    >
      {marks.length === 0 ? (
        <Placeholder>Each result will be plotted here as it comes in.</Placeholder>
      ) : (
        <Chart
          label={`Best ${symbol} against evaluations: ${record ?? 'none yet'}`}
          x={{ title: 'Evaluations', domain: [0.5, planned + 0.5], hasTick: Number.isInteger }}
          y={{ title: symbol, domain }}
          onPick={(place, frame) => select(pickedAt(marks, place, frame))}
        >
          {(frame) => (
            <>
              {baseline !== null && (
                <g transform={`translate(0 ${frame.y(baseline)})`}>
                  <line x2={frame.width} stroke="var(--fw-baseline)" strokeOpacity={0.6} />
                  <text x={frame.width - 24} y={-4}>
                    baseline
                  </text>
                </g>
              )}
              <path d={stepPath(recordSteps(shown), frame)} stroke="var(--fw-best)" strokeWidth={1.8} />
              <Marks marks={marks} frame={frame} />
            </>
          )}
        </Chart>
      )}
    </Panel>
  );
}
