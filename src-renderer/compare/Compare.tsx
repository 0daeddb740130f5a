import { Alert, MultiSelect } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { uniq } from 'es-toolkit';
import type { JSX } from 'react';
import { useSearchParams } from 'wouter';
import { formatCount, formatList } from '../../src-shared/format.ts';
import { PALETTES } from '../../src-shared/palette.ts';
import { navigate } from '../app/location.ts';
import { LinkButton } from '../components/controls.tsx';
import { Page } from '../components/Page.tsx';
import { Empty, QueryStatus } from '../components/States.tsx';
import { campaignsQuery } from '../queries.ts';
import { BestPolars, BestSections } from './BestDesigns.tsx';
import classes from './Compare.module.css';
import { Convergence } from './Convergence.tsx';
import {
  groupsOnOneScale,
  type Loaded,
  loadCampaign,
  problemDifferences,
  withNamesAndColors,
} from './compared.ts';
import { DivergencePanel } from './DivergencePanel.tsx';
import { Scoreboard } from './Scoreboard.tsx';

const MOST_CAMPAIGNS = PALETTES.light.series.length;

function Caveat({ campaigns }: { campaigns: Loaded[] }): JSX.Element | null {
  const { scale, reach } = problemDifferences(campaigns);
  if (scale.length + reach.length === 0) return null;
  const [title, consequence] =
    scale.length > 0
      ? [
          'These problems are not comparable',
          'so their scores are on different scales, and are plotted apart',
        ]
      : [
          'These problems are not quite the same',
          'so their scores share a scale, but one had more room than another',
        ];
  return (
    <Alert color="region" icon={<IconAlertTriangle size={18} />} title={title} py="sm">
      They differ in their {formatList(scale.length > 0 ? scale : reach)}, {consequence}.
    </Alert>
  );
}

function Comparison({ ids }: { ids: string[] }): JSX.Element {
  const logs = useQuery({ queryKey: ['compared', ids], queryFn: () => Promise.all(ids.map(loadCampaign)) });
  if (!logs.isSuccess) {
    return (
      <QueryStatus query={logs} label="Reading the campaigns" title="The campaigns could not be compared">
        <LinkButton href="/compare">Pick others</LinkButton>
      </QueryStatus>
    );
  }
  const campaigns = withNamesAndColors(logs.data);
  return (
    <>
      <Caveat campaigns={campaigns} />
      <Scoreboard campaigns={campaigns} />
      <div className={classes.pair}>
        {groupsOnOneScale(campaigns).map((group) => (
          <Convergence key={group[0].id} campaigns={group} />
        ))}
        <BestSections campaigns={campaigns} />
      </div>
      {groupsOnOneScale(campaigns).flatMap(([head, ...rest]) =>
        rest.map((other) => <DivergencePanel key={other.id} pair={[head, other]} />),
      )}
      <BestPolars campaigns={campaigns} />
    </>
  );
}

export function Compare(): JSX.Element {
  const [search] = useSearchParams();
  const ids = uniq(search.get('ids')?.split(',').filter(Boolean) ?? []);
  const { data: saved = [] } = useQuery(campaignsQuery);
  const picker = (
    <MultiSelect
      size="xs"
      w={640}
      aria-label="Campaigns to compare"
      placeholder="Add a campaign"
      nothingFoundMessage="No other campaign"
      searchable
      hidePickedOptions
      limit={50}
      maxValues={MOST_CAMPAIGNS}
      comboboxProps={{ keepMounted: false }}
      data={saved.map(({ campaign, name, evaluations }) => ({
        value: campaign,
        label: `${name} · ${formatCount(evaluations, 'design')}`,
      }))}
      value={ids}
      onChange={(next) => navigate(`/compare?ids=${next.join()}`, { replace: true })}
    />
  );
  return (
    <Page title="Compare" actions={picker} maxWidth={1800}>
      {ids.length >= 2 && ids.length <= MOST_CAMPAIGNS ? (
        <Comparison ids={ids} />
      ) : (
        <Empty
          title={`Pick from 2 to ${MOST_CAMPAIGNS} campaigns`}
          hint="Add or remove them in the box above. A fork and its parent show what one decision was worth."
        />
      )}
    </Page>
  );
}
