import { ActionIcon, Button, Tooltip } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import {
  IconChevronLeft,
  IconChevronRight,
  IconGitBranch,
  IconPlayerPause,
  IconPlayerPlay,
} from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { bisectLeft } from 'd3-array';
import { type JSX, type ReactNode, useEffect, useState } from 'react';
import { formatCount } from '../../../src-shared/format.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { navigate } from '../../app/location.ts';
import { Hint } from '../../components/controls.tsx';
import { useParam } from '../derived.ts';
import { useCampaign } from '../store.ts';
import classes from './ReplayBar.module.css';

const PLAY_MILLISECONDS = 800;

interface ControlProps {
  label: string;
  shortcut: string;
  onClick: () => void;
  children: ReactNode;
}

/** Where a letter is text or picks an option. The slider and switches are inputs too, but have no use for one. */
const TAKES_LETTERS =
  'textarea, select, input:not([type=range], [type=checkbox], [type=radio]), [role=dialog], [role=menu]';

function Control({ label, shortcut, onClick, children }: ControlProps): JSX.Element {
  function onKey({ target }: KeyboardEvent): void {
    if (!(target instanceof Element && target.closest(TAKES_LETTERS))) onClick();
  }
  useHotkeys([[shortcut, onKey, { preventDefault: false }]], []);
  return (
    <Tooltip label={`${label} (${shortcut})`}>
      <ActionIcon aria-label={label} aria-keyshortcuts={shortcut} data-repeats onClick={onClick}>
        {children}
      </ActionIcon>
    </Tooltip>
  );
}

/** Steps through the log. The place after the last stop is the campaign as it stands. */
export function ReplayBar(): JSX.Element {
  const param = useParam();
  const stops = useCampaign(({ log }) => log.stops);
  const count = useCampaign(({ log }) => log.stops.length);
  const cursor = useCampaign((campaign) => campaign.cursor);
  const seq = useCampaign(({ shown }) => shown.seq);
  const seek = useCampaign((campaign) => campaign.seek);
  const [started, setStarted] = useState(false);
  const playing = started && cursor !== null;
  const place = cursor === null ? count : bisectLeft(stops, cursor);

  function goTo(step: number, play = false): void {
    setStarted(play);
    seek(stops[Math.max(step, 0)] ?? null);
  }

  useEffect(() => {
    if (!playing) return setStarted(false);
    const timer = setTimeout(() => seek(stops[place + 1] ?? null), PLAY_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [playing, place, stops, seek]);

  const fork = useMutation({
    meta: { failure: 'The campaign was not forked' },
    mutationFn: () => unwrap(campaignApi.fork.$post({ param, json: { seq } })),
    onSuccess: ({ campaign }) => navigate(`/campaigns/${campaign}`),
  });
  const where = cursor === null ? 'Now' : `Step ${formatCount(place + 1)} of ${formatCount(count)}`;

  return (
    <section className={classes.bar} aria-label="Replay" data-replaying={cursor !== null || undefined}>
      <Control label="Previous step" shortcut="J" onClick={() => goTo(place - 1)}>
        <IconChevronLeft size={16} />
      </Control>
      <Control
        label={playing ? 'Pause' : 'Replay'}
        shortcut="K"
        onClick={() => goTo(cursor === null ? 0 : place, !playing)}
      >
        {playing ? <IconPlayerPause size={16} /> : <IconPlayerPlay size={16} />}
      </Control>
      <Control label="Next step" shortcut="L" onClick={() => goTo(place + 1)}>
        <IconChevronRight size={16} />
      </Control>
      <input
        type="range"
        className={classes.slider}
        aria-label="Replay step"
        aria-valuetext={where}
        max={count}
        value={place}
        disabled={count === 0}
        onChange={({ currentTarget }) => goTo(currentTarget.valueAsNumber)}
      />
      <Hint className={classes.where} w={`${8 + 2 * formatCount(count).length}ch`}>
        {where}
      </Hint>
      <Button
        size="compact-sm"
        variant="default"
        leftSection={<IconGitBranch size={14} />}
        loading={fork.isPending}
        onClick={() => fork.mutate()}
      >
        Fork from here
      </Button>
    </section>
  );
}
