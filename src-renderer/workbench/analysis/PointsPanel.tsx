import type { JSX } from 'react';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { designOf, evaluationOf, isUnchecked } from '../../../src-shared/campaign/subject.ts';
import { pointsTable } from '../../../src-shared/figure/points.ts';
import { formatObjective } from '../../../src-shared/format.ts';
import { assess } from '../../../src-shared/problem/assess.ts';
import { describeObjective } from '../../../src-shared/problem/objective.ts';
import { DataTable } from '../../components/DataTable.tsx';
import { Panel } from '../../components/Panel.tsx';
import type { Drawn } from '../../open-campaign/drawn.ts';
import { CorrectResult } from '../../open-campaign/manual/CorrectResult.tsx';
import { useCampaign } from '../../open-campaign/store.ts';

function describeScores(state: CampaignState, pair: Drawn[]): string | null {
  const scores = pair.flatMap(({ subject, name }) => {
    const { objective } = assess(
      state.problem,
      designOf(state, subject),
      evaluationOf(state, subject)?.points ?? [],
      state.baseline?.points ?? null,
      !isUnchecked(state, subject),
    );
    return objective === null ? [] : `${formatObjective(objective)} (${name})`;
  });
  return scores.length > 0 ? `${describeObjective(state.problem).symbol} ${scores.join(' against ')}` : null;
}

export function PointsPanel({ pair, className }: { pair: Drawn[]; className: string }): JSX.Element {
  const state = useCampaign(({ shown }) => shown);
  return (
    <Panel
      title="Operating points"
      note={describeScores(state, pair)}
      actions={<CorrectResult subject={pair[0].subject} />}
      flush
      scroll
      className={className}
    >
      <DataTable {...pointsTable(state, pair, pair[0].color)} />
    </Panel>
  );
}
