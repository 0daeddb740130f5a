import { Anchor, Button, Group, Text } from '@mantine/core';
import { type JSX, type ReactNode, useState } from 'react';
import type { Subject } from '../../../src-shared/campaign/events.ts';
import { subjectName } from '../../../src-shared/campaign/subject.ts';
import { formatCount } from '../../../src-shared/format.ts';
import { navigate } from '../../app/location.ts';
import { Placeholder } from '../../components/Placeholder.tsx';
import { dateAndTime } from '../../components/time.ts';
import { useCampaignStore } from '../../open-campaign/store.ts';
import classes from '../workbench.module.css';

const AT_ONCE = 25;

interface EntriesProps<Item> {
  /** Oldest first. */
  items: Item[];
  /** What to say when there are none. */
  empty: string;
  children: (item: Item) => ReactNode;
}

/** Newest first, a page at a time. */
export function Entries<Item>({ items, empty, children }: EntriesProps<Item>): JSX.Element {
  const [count, setCount] = useState(AT_ONCE);
  if (items.length === 0) return <Placeholder>{empty}</Placeholder>;
  return (
    <>
      <ol className={classes.entries}>
        {items
          .slice(-count)
          .reverse()
          .map((item, place) => (
            <li key={items.length - place}>{children(item)}</li>
          ))}
      </ol>
      {items.length > count && (
        <Button size="xs" variant="default" mb="xs" fullWidth onClick={() => setCount(2 * count)}>
          Show earlier ({formatCount(items.length - count)} left)
        </Button>
      )}
    </>
  );
}

/** An entry's first line, with its time at the right. */
export function Byline({ at, children }: { at?: string; children?: ReactNode }): JSX.Element {
  return (
    <Group gap={8} fz="xs" align="baseline" wrap="nowrap">
      {children}
      {at && (
        <Text component="time" dateTime={at} inherit c="dimmed" ml="auto" flex="none">
          {dateAndTime(at)}
        </Text>
      )}
    </Group>
  );
}

/** Opens a design in Analysis. */
export function SubjectLink({ subject }: { subject: Subject }): JSX.Element {
  const store = useCampaignStore();
  function open(): void {
    const { id, select } = store.getState();
    select(subject);
    navigate(`/campaigns/${id}?tab=analysis`);
  }
  return (
    <Anchor component="button" type="button" inherit fw={600} onClick={open}>
      {subjectName(subject)}
    </Anchor>
  );
}
