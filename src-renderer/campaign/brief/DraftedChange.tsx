import { Button, Group, Text } from '@mantine/core';
import type { JSX } from 'react';
import { previewEffect } from '../../../src-shared/campaign/brief-effect.ts';
import { briefOf } from '../../../src-shared/campaign/state.ts';
import { describeChange } from '../../../src-shared/problem/describe-change.ts';
import type { Problem } from '../../../src-shared/problem/schema.ts';
import { ChangeList } from '../../components/ChangeList.tsx';
import { Hint } from '../../components/controls.tsx';
import { briefFault, draftedState } from '../../open-campaign/brief-draft.ts';
import { useCampaign, useCampaignStore } from '../../open-campaign/store.ts';
import classes from './Brief.module.css';

function showWhole(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

/** What the draft changes and what that would do, before it is logged. Its button submits the panel's form. */
export function DraftedChange({ problem, isPending }: { problem: Problem; isPending: boolean }): JSX.Element {
  const store = useCampaignStore();
  const live = useCampaign((campaign) => campaign.live);
  const fault = briefFault(problem);
  const after = useCampaign(draftedState);
  return (
    <div className={classes.draft} ref={showWhole}>
      {fault ? (
        <Text size="xs" c="failed" role="alert">
          {fault}
        </Text>
      ) : (
        <>
          <ChangeList changes={describeChange(briefOf(live), problem)} />
          <Hint>{previewEffect(live, after)}</Hint>
        </>
      )}
      <Group gap={6}>
        <Button type="submit" size="compact-sm" disabled={fault !== null} loading={isPending}>
          Apply to the brief
        </Button>
        <Button size="compact-sm" variant="default" onClick={() => store.setState({ briefDraft: null })}>
          Discard
        </Button>
      </Group>
    </div>
  );
}
