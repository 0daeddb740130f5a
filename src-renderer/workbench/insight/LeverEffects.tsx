import { groupBy, uniq } from 'es-toolkit';
import type { JSX } from 'react';
import { observationAt } from '../../../src-shared/campaign/designs.ts';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { handlesOf } from '../../../src-shared/claims/change.ts';
import {
  limitsBroken,
  shiftOf,
  standingsOf,
  type Trial,
  type Trials,
} from '../../../src-shared/claims/trial.ts';
import { measureName } from '../../../src-shared/claims/words.ts';
import { isSolved } from '../../../src-shared/flow.ts';
import { formatChange, formatList, formatNumber, withUnit } from '../../../src-shared/format.ts';
import { describeObjective } from '../../../src-shared/problem/objective.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { DataTable } from '../../components/DataTable.tsx';
import { Panel } from '../../components/Panel.tsx';
import { Placeholder } from '../../components/Placeholder.tsx';
import { QueryStatus } from '../../components/States.tsx';
import { surrogateVersion, useParam, useSpace } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { usePacedQuery } from '../../open-campaign/use-paced-query.ts';

/** The trials share the optimizer's thread, so a fast run or a scrub is left to settle first. */
const SETTLE_MILLISECONDS = 200;

function Effects({
  state,
  found: { from, trials },
}: {
  state: CampaignState;
  found: Trials;
}): JSX.Element | null {
  const space = useSpace();
  const { problem, baseline } = state;
  const points = observationAt(state, from)?.evaluation.points.filter(isSolved);
  if (points?.length !== problem.points.length) return null;
  const standings = standingsOf({ problem, baseline: baseline?.points ?? null }, points);
  const rows = Object.values(groupBy(trials, ({ lever }) => lever)).flatMap(([less, more]) =>
    handlesOf(space).flatMap((handle) => (handle.name === less.lever ? { handle, less, more } : [])),
  );
  function effect(trial: Trial): string {
    const overall = shiftOf(trial, { measure: 'objective' });
    if (!overall) return 'barred';
    const broken = limitsBroken(trial, standings).map(({ gauge }) => measureName(problem, gauge));
    return `≈ ${formatChange(overall.change / Math.abs(overall.before))}${broken.length > 0 ? `, past ${formatList(uniq(broken))}` : ''}`;
  }
  const hint = `The predicted change of ${describeObjective(problem).symbol}, and any limit on the flow that it breaks. A limit on the shape may bar the step`;
  return (
    <DataTable
      rows={rows}
      columns={[
        {
          title: 'Lever and step',
          cell: ({ handle }) => `${handle.label} ±${withUnit(formatNumber(handle.step, 2), handle.unit)}`,
        },
        { title: 'Less', hint, cell: ({ less }) => effect(less), tone: () => 'predicted' },
        { title: 'More', hint, cell: ({ more }) => effect(more), tone: () => 'predicted' },
      ]}
    />
  );
}

/** What a step of each lever would do to a free form's best design. */
export function LeverEffects(): JSX.Element {
  const param = useParam();
  const state = useCampaign(({ shown }) => shown);
  const queryFn = () => unwrap(campaignApi.trials.$post({ param, json: { seq: state.seq } }));
  const query = usePacedQuery(
    { queryKey: ['trials', param, surrogateVersion(state)], queryFn },
    SETTLE_MILLISECONDS,
  );
  const found = query.data?.found;
  function content(): JSX.Element {
    if (!query.data || query.error)
      return <QueryStatus query={query} label="Asking the surrogate" title="The surrogate gave no answer" />;
    return found ? (
      <Effects state={state} found={found} />
    ) : (
      <Placeholder>No design has a result to start from.</Placeholder>
    );
  }
  const note = `predicted change of ${describeObjective(state.problem).symbol}${found ? `, from #${found.from + 1}` : ''}`;
  return (
    <Panel title="What each lever would do" note={found && query.stale ? 'updating…' : note} flush scroll>
      {content()}
    </Panel>
  );
}
