import { Table, Text } from '@mantine/core';
import type { JSX } from 'react';
import type { AxisEffect } from '../../../src-shared/campaign/forecast.ts';
import { formatAxisValue, formatPercent } from '../../../src-shared/format.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { Panel } from '../../components/Panel.tsx';
import { Placeholder } from '../../components/Placeholder.tsx';
import { QueryStatus } from '../../components/States.tsx';
import { surrogateVersion, useParam, useSpace } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { usePacedQuery } from '../../open-campaign/use-paced-query.ts';
import shared from '../workbench.module.css';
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
    <Table className={shared.table} withRowBorders={false}>
      <Table.Thead>
        <Table.Tr>
          <Table.Th data-words>Variable</Table.Th>
          <Table.Th
            colSpan={2}
            ta="left"
            title="Its share of how much the predicted objective varies, moving from the best design"
          >
            Share
          </Table.Th>
          <Table.Th>Best near</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map(({ axis, importance, peak }) => (
          <Table.Tr key={axis.name} h={26}>
            <Table.Th scope="row" data-words>
              <Text inherit truncate maw={190}>
                {axis.label}
              </Text>
            </Table.Th>
            <Table.Td w="100%">
              <div className={classes.bar} style={{ width: `${(100 * importance) / rows[0].importance}%` }} />
            </Table.Td>
            <Table.Td>{formatPercent(importance)}</Table.Td>
            <Table.Td c="predicted">≈ {formatAxisValue(axis, peak)}</Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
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
