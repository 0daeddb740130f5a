import type { JSX } from 'react';
import { nextStep } from '../../../src-shared/campaign/progress.ts';
import { Landscape } from '../landscape/Landscape.tsx';
import { Progress } from '../progress/Progress.tsx';
import { ReplayBar } from '../replay/ReplayBar.tsx';
import { LiveShortlistProvider } from '../review/live-shortlist.tsx';
import { ShapePanels } from '../shape/ShapePanels.tsx';
import { StartsGraph } from '../starts/StartsGraph.tsx';
import { useCampaign } from '../store/store.ts';
import { Timeline } from '../timeline/Timeline.tsx';
import { Column } from './Column.tsx';
import classes from './Steer.module.css';

export function Steer(): JSX.Element {
  const choosingStarts = useCampaign(({ shown }) => nextStep(shown) === 'review-starts');
  return (
    <LiveShortlistProvider>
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
    </LiveShortlistProvider>
  );
}
