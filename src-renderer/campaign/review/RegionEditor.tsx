import { Switch, Text } from '@mantine/core';
import { union } from 'es-toolkit';
import type { JSX } from 'react';
import { bestOf } from '../../../src-shared/campaign/best.ts';
import { beliefOf, bindingRegion } from '../../../src-shared/campaign/rounds.ts';
import { axisNamed, regionTest } from '../../../src-shared/problem/region.ts';
import { QuietButton } from '../../components/controls.tsx';
import { useSpace } from '../../open-campaign/derived.ts';
import { changeDraft, editOf, type ReviewedRound } from '../../open-campaign/draft.ts';
import { useCampaign, useCampaignStore } from '../../open-campaign/store.ts';
import { AxisControl } from './AxisControl.tsx';
import { Block } from './Block.tsx';
import { isPinned } from './bounds.ts';
import { Evidence } from './Evidence.tsx';
import { regionShown } from './live-shortlist.tsx';
import classes from './Region.module.css';

export function RegionEditor({ round }: { round: ReviewedRound }): JSX.Element {
  const store = useCampaignStore();
  const space = useSpace();
  const region = useCampaign(regionShown);
  const edited = useCampaign((campaign) => editOf(campaign).region);
  const lock = useCampaign((campaign) => editOf(campaign).lock);
  const proposed = beliefOf(round, {}).region;
  const bounded = Object.keys({ ...proposed, ...region }).map((name) => axisNamed(space, name));
  const binds = bindingRegion(round, { region: edited, lock }) !== null;
  const unedited = round.advice ? 'advice: it does not bind' : 'the whole space';
  const isLocking = lock ?? round.lock !== null;
  const best = useCampaign(({ live }) => bestOf(live));
  const limits =
    best && !regionTest(space, region)(best.design) ? (
      <Text span inherit c="region" fw={600}>
        shuts out the best, #{best.index + 1}
      </Text>
    ) : (
      'your limits: they bind the best'
    );
  const locked = binds ? limits : 'set a bound to lock it';
  const note = isLocking ? locked : binds ? 'yours: the search stays inside' : unedited;
  const actions = (
    <>
      {edited && (
        <QuietButton aria-label="Reset the region" onClick={() => changeDraft(store, { region: undefined })}>
          Reset
        </QuietButton>
      )}
      <Switch
        size="xs"
        label="Lock"
        color="region"
        labelPosition="left"
        title="Make the bounds that you set limits, until you unlock them"
        checked={isLocking}
        onChange={({ currentTarget }) => changeDraft(store, { lock: currentTarget.checked })}
      />
    </>
  );
  return (
    <Block title="Region" note={note} actions={actions}>
      <div className={classes.axes}>
        {union(space.designerAxes, bounded)
          .filter((axis) => !isPinned(axis))
          .map((axis) => (
            <AxisControl key={axis.name} axis={axis} proposed={proposed} />
          ))}
      </div>
      <Evidence region={region} binds={binds} />
    </Block>
  );
}
