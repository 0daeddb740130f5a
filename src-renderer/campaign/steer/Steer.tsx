import type { JSX } from 'react';
import { nextStep } from '../../../src-shared/campaign/progress.ts';
import { ReplayBar } from '../../open-campaign/panels/ReplayBar.tsx';
import { useCampaign } from '../../open-campaign/store.ts';
import { Landscape } from '../landscape/Landscape.tsx';
import { Progress } from '../progress/Progress.tsx';
import { ShapePanels } from '../shape/ShapePanels.tsx';
import { StartsGraph } from '../starts/StartsGraph.tsx';
import { Timeline } from '../timeline/Timeline.tsx';
import { Column } from './Column.tsx';
import classes from './Steer.module.css';

export function Steer(): JSX.Element {
  const choosingStarts = useCampaign(({ shown }) => nextStep(shown) === 'review-starts');
  return (
    <div className={classes.steer}>
      <Timeline />
      {choosingStarts ? (
        <StartsGraph />
      ) : (
        <div className={classes.plots}>
          <div className={classes.shapes}>
            <ShapePanels />
          </div>
          <Landscape />
          <Progress />
        </div>
      )}
      <Column />
      <ReplayBar />
    </div>
  );
}
