import { Button, Center, Table, TextInput, VisuallyHidden } from '@mantine/core';
import { IconSearch } from '@tabler/icons-react';
import { xor } from 'es-toolkit';
import { type JSX, useCallback, useDeferredValue } from 'react';
import type { CampaignSummary } from '../../src-shared/campaign/summary.ts';
import { formatCount } from '../../src-shared/format.ts';
import { navigate } from '../app/location.ts';
import { Panel } from '../components/Panel.tsx';
import { Empty } from '../components/States.tsx';
import { STATUSES } from '../components/StatusBadge.tsx';
import { useKept } from '../components/use-kept.ts';
import { CampaignRow } from './CampaignRow.tsx';
import classes from './home.module.css';

const ROWS_AT_ONCE = 30;
const NONE: string[] = [];

/** Every word must be found, in any of the row's text. */
function matching(campaigns: CampaignSummary[], query: string): CampaignSummary[] {
  const words = query.toLowerCase().split(/\s+/);
  return campaigns.filter(({ campaign, name, status, strategy, best }) => {
    const text = [name, STATUSES[status].label, strategy, best?.label].join(' ').toLowerCase();
    return words.every((word) => text.includes(word) || word === campaign);
  });
}

function Heading(): JSX.Element {
  return (
    <Table.Thead>
      <Table.Tr>
        <Table.Th w={36}>
          <VisuallyHidden>Selected</VisuallyHidden>
        </Table.Th>
        <Table.Th w={108}>Section</Table.Th>
        <Table.Th>Name</Table.Th>
        <Table.Th w={132}>Status</Table.Th>
        <Table.Th w={110} ta="right">
          Designs
        </Table.Th>
        <Table.Th w="26%" pl="xl">
          Best
        </Table.Th>
        <Table.Th w={52}>
          <VisuallyHidden>Actions</VisuallyHidden>
        </Table.Th>
      </Table.Tr>
    </Table.Thead>
  );
}

export function CampaignList({ campaigns }: { campaigns: CampaignSummary[] }): JSX.Element {
  const [query, setQuery] = useKept<string>('home.search', '');
  const [shown, setShown] = useKept<number>('home.rows', ROWS_AT_ONCE);
  const [ticked, setTicked] = useKept<string[]>('home.selection', NONE);

  const found = matching(campaigns, useDeferredValue(query));
  const selected = ticked.filter((id) => campaigns.some(({ campaign }) => campaign === id));
  const share = found.length < campaigns.length ? `${formatCount(found.length)} of ` : '';

  const toggle = useCallback((id: string) => setTicked((ids) => xor(ids, [id])), [setTicked]);

  return (
    <Panel
      title="Saved"
      note={
        selected.length > 0
          ? `${selected.length} selected`
          : `${share}${formatCount(campaigns.length, 'campaign')}. Select two or more to compare.`
      }
      flush
      actions={
        <>
          <Button
            size="xs"
            variant="light"
            disabled={selected.length < 2}
            onClick={() => navigate(`/compare?ids=${selected.join()}`)}
          >
            Compare
          </Button>
          <TextInput
            type="search"
            size="xs"
            w={220}
            my={4}
            aria-label="Search campaigns"
            placeholder="Search"
            leftSection={<IconSearch size={14} />}
            value={query}
            onChange={({ currentTarget }) => setQuery(currentTarget.value)}
          />
        </>
      }
    >
      {found.length === 0 ? (
        <Empty title="No campaign matches" hint="Try a part of its name, its status or its best design.">
          <Button variant="default" onClick={() => setQuery('')}>
            Clear the search
          </Button>
        </Empty>
      ) : (
        <Table
          className={classes.table}
          borderColor="var(--fw-border)"
          horizontalSpacing="sm"
          verticalSpacing={7}
          aria-label="Saved campaigns"
        >
          <Heading />
          <Table.Tbody>
            {found.slice(0, shown).map((summary) => (
              <CampaignRow
                key={summary.campaign}
                summary={summary}
                selected={selected.includes(summary.campaign)}
                onToggle={toggle}
              />
            ))}
          </Table.Tbody>
        </Table>
      )}
      {found.length > shown && (
        <Center p="sm">
          <Button size="xs" variant="default" onClick={() => setShown(2 * shown)}>
            Show more ({formatCount(found.length - shown)} left)
          </Button>
        </Center>
      )}
    </Panel>
  );
}
