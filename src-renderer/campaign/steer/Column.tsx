import { Button } from '@mantine/core';
import { type JSX, useEffect, useRef, useState } from 'react';
import { nextStep } from '../../../src-shared/campaign/progress.ts';
import { currentIteration } from '../../../src-shared/campaign/rounds.ts';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { formatCount } from '../../../src-shared/format.ts';
import { Panel } from '../../components/Panel.tsx';
import { answerable } from '../../open-campaign/draft.ts';
import { ResultEntry } from '../../open-campaign/manual/ResultEntry.tsx';
import { type Campaign, statusOf, useCampaign } from '../../open-campaign/store.ts';
import { BriefPanel } from '../brief/BriefPanel.tsx';
import { Colleague } from '../colleague/Colleague.tsx';
import { PastRound } from '../replay/PastRound.tsx';
import { ReplayedEvent } from '../replay/ReplayedEvent.tsx';
import { Trail } from '../replay/Trail.tsx';
import { Blocks } from '../review/Block.tsx';
import { Review } from '../review/Review.tsx';
import { StartsReview } from '../starts/StartsReview.tsx';
import { Activity } from '../status/Activity.tsx';
import { ExtendBudget } from '../status/ExtendBudget.tsx';
import { Finished } from '../status/Finished.tsx';
import { Paused } from '../status/Paused.tsx';

import classes from './Steer.module.css';

const STANDINGS = { running: Activity, paused: Paused, waiting: ResultEntry, finished: Finished };

type Mode = keyof typeof STANDINGS | 'replay' | 'review' | 'starts';

function modeOf(campaign: Campaign): Mode {
  if (campaign.cursor !== null) return 'replay';
  if (answerable(campaign)) return 'review';
  const status = statusOf(campaign);
  return status === 'review' ? 'starts' : status;
}

function stageOf(state: CampaignState): string {
  const { rounds, pending, remaining, method } = state;
  if (nextStep(state) === 'finished') return 'Result';
  const iteration = pending[0]?.iteration ?? currentIteration(state);
  if (iteration === 0) return 'Starting designs';
  const planned = rounds.filter(({ chosen }) => chosen).length + Math.ceil(remaining / method.batchSize);
  return `Iteration ${formatCount(iteration)} of ${formatCount(planned)}`;
}

function Content({ mode }: { mode: Mode }): JSX.Element {
  const [front, setFront] = useState('');
  if (mode === 'review') return <Review shown={front} onShow={setFront} />;
  if (mode === 'starts') return <StartsReview />;
  const Standing = mode === 'replay' ? ReplayedEvent : STANDINGS[mode];
  return (
    <Blocks>
      <Standing />
      <Colleague />
      {mode !== 'finished' && <PastRound withShortlist={mode === 'replay'} />}
      {(mode === 'replay' || mode === 'waiting' || mode === 'paused') && <BriefPanel />}
      <Trail />
    </Blocks>
  );
}

/** What the campaign needs of the expert now, or what it did at the step replayed. */
export function Column(): JSX.Element {
  const mode = useCampaign(modeOf);
  const title = useCampaign(({ shown, cursor }) => (cursor === null ? stageOf(shown) : 'Replay'));
  const seek = useCampaign((campaign) => campaign.seek);
  const content = useRef<HTMLDivElement>(null);
  const lastMode = useRef(mode);
  useEffect(() => {
    // The control that had the focus has gone; without this, Tab would start again from the top.
    if (lastMode.current !== mode && document.activeElement === document.body) content.current?.focus();
    lastMode.current = mode;
  }, [mode]);
  const actions =
    mode === 'replay' ? (
      <Button size="compact-xs" variant="light" onClick={() => seek(null)}>
        Back to now
      </Button>
    ) : (
      mode !== 'finished' && <ExtendBudget size="compact-xs" variant="subtle" />
    );
  return (
    <Panel title={title} actions={actions} className={classes.column} flush>
      <div ref={content} className={classes.content} tabIndex={-1}>
        <Content mode={mode} />
      </div>
    </Panel>
  );
}
