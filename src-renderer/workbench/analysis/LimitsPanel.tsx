import type { JSX } from 'react';
import type { Subject } from '../../../src-shared/campaign/events.ts';
import { problemInForce } from '../../../src-shared/campaign/lock.ts';
import { designOf, evaluationOf, isUnchecked } from '../../../src-shared/campaign/subject.ts';
import { describeLimits, LIMIT_COLUMNS } from '../../../src-shared/figure/limits.ts';
import { allMargins, assess } from '../../../src-shared/problem/assess.ts';
import { pointLimits } from '../../../src-shared/problem/limits.ts';
import { asShown } from '../../../src-shared/problem/margin.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';
import { countTargets, targetMargins } from '../../../src-shared/problem/targets.ts';
import { DataTable } from '../../components/DataTable.tsx';
import { Panel } from '../../components/Panel.tsx';
import { useCampaign } from '../../open-campaign/store.ts';

export function LimitsPanel({ subject, className }: { subject: Subject; className: string }): JSX.Element {
  const state = useCampaign(({ shown }) => shown);
  const space = designSpace(problemInForce(state));
  const design = designOf(state, subject);
  const results = [evaluationOf(state, subject)?.points ?? [], state.baseline?.points ?? null] as const;
  const withStall = !isUnchecked(state, subject);
  const outcome = assess(state.problem, design, ...results, withStall);
  const targets = targetMargins(state.problem, ...results);
  // The baseline is no design of the family, so only its results can be held against limits.
  const limits = design ? allMargins(space, design, outcome) : 'margins' in outcome ? outcome.margins : [];
  const unjudged = !('margins' in outcome) && pointLimits(state.problem).length > 0;
  const note = [
    describeLimits(limits),
    countTargets(targets),
    unjudged && 'limits on the flow need a result',
    !withStall && 'the stall is solved only for a design that could be the best',
    !design && 'shape limits apply to designs only',
  ];
  return (
    <Panel title="Limits" note={note.filter(Boolean).join('; ')} flush scroll className={className}>
      <DataTable
        rows={asShown([...limits, ...targets])}
        columns={LIMIT_COLUMNS}
        empty="There is no limit to show."
      />
    </Panel>
  );
}
