import type { JSX } from 'react';
import { nextStep } from '../../../src-shared/campaign/progress.ts';
import { ReplayBar } from '../../open-campaign/panels/ReplayBar.tsx';
import { useCampaign } from '../../open-campaign/store.ts';
import { StartsGraph } from '../starts/StartsGraph.tsx';
import { Timeline } from '../timeline/Timeline.tsx';
import { Column } from './Column.tsx';
import { Losses } from './Losses.tsx';
import { Plots } from './Plots.tsx';
import classes from './Steer.module.css';

export function Steer(): JSX.Element {
  const choosingStarts = useCampaign(({ shown }) => nextStep(shown) === 'review-starts');
  return (
    <div className={classes.steer}>
      <div className={classes.results}>
        <Timeline />
        <Losses />
      </div>
      {choosingStarts ? <StartsGraph /> : <Plots />}
      <Column />
      <ReplayBar />
    </div>
  );
}
