import type { JSX } from 'react';
import type { AxisEffect } from '../../../src-shared/campaign/forecast.ts';
import { formatAxisValue, formatPercent } from '../../../src-shared/format.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { DataTable } from '../../components/DataTable.tsx';
import { Panel } from '../../components/Panel.tsx';
import { Placeholder } from '../../components/Placeholder.tsx';
import { QueryStatus } from '../../components/States.tsx';
import { surrogateVersion, useParam, useSpace } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { usePacedQuery } from '../../open-campaign/use-paced-query.ts';
import classes from './Insight.module.css';

const FEWEST_RESULTS = 3;
/** The survey shares the optimizer's thread, so a fast run or a scrub is left to settle first. */
const SETTLE_MILLISECONDS = 200;

function Effects({ effects }: { effects: AxisEffect[] }): JSX.Element {
  const { designerAxes } = useSpace();
  const rows = effects.flatMap((effect) =>
    designerAxes.filter(({ name }) => name === effect.axis).map((axis) => ({ ...effect, axis })),
  );
  return (
    <DataTable
      rows={rows}
      columns={[
        { title: 'Variable', cell: ({ axis }) => axis.label },
        {
          title: 'Share',
          hint: 'Its share of how much the predicted objective varies, moving from the best design',
          cell: ({ importance }) => (
            <div className={classes.share}>
              <i style={{ width: `${(70 * importance) / rows[0].importance}%` }} />
              {formatPercent(importance)}
            </div>
          ),
        },
        {
          title: 'Best near',
          cell: ({ axis, peak }) => `≈ ${formatAxisValue(axis, peak)}`,
          tone: () => 'predicted',
        },
      ]}
    />
  );
}

export function Importance(): JSX.Element {
  const param = useParam();
  const state = useCampaign(({ shown }) => shown);
  const enough =
    state.observations.filter(({ outcome }) => outcome.objective !== null).length >= FEWEST_RESULTS;
  const queryFn = () => unwrap(campaignApi.survey.$post({ param, json: { seq: state.seq } }));
  const question = { queryKey: ['survey', param, surrogateVersion(state)], queryFn, enabled: enough };
  const survey = usePacedQuery(question, SETTLE_MILLISECONDS);
  function content(): JSX.Element {
    if (!enough)
      return <Placeholder>It takes {FEWEST_RESULTS} results to tell which variables matter.</Placeholder>;
    if (survey.data && !survey.error) return <Effects effects={survey.data.effects} />;
    return <QueryStatus query={survey} label="Asking the surrogate" title="The surrogate gave no answer" />;
  }
  return (
    <Panel
      title="Variable importance"
      note={enough && survey.data && survey.stale ? 'updating…' : 'predicted by the surrogate'}
      flush
      scroll
    >
      {content()}
    </Panel>
  );
}
