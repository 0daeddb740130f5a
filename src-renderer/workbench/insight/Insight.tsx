import type { JSX } from 'react';
import { leversOf } from '../../../src-shared/problem/levers.ts';
import { Empty } from '../../components/States.tsx';
import { useSpace } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { Bench } from '../Bench.tsx';
import { Forecasts } from './Forecasts.tsx';
import { Importance } from './Importance.tsx';
import classes from './Insight.module.css';
import { LeverEffects } from './LeverEffects.tsx';
import { ParallelCoordinates } from './ParallelCoordinates.tsx';

export function Insight(): JSX.Element {
  const empty = useCampaign(({ shown }) => shown.observations.length === 0);
  const hasLevers = leversOf(useSpace()).length > 0;
  if (empty) {
    return (
      <Bench className="">
        <Empty
          title="No results yet"
          hint="Once designs are evaluated, this shows which variables matter and how well they were predicted."
        />
      </Bench>
    );
  }
  return (
    <Bench className={classes.insight}>
      {hasLevers ? <LeverEffects /> : <Importance />}
      <Forecasts by="surrogate" />
      <Forecasts by="advisor" />
      <ParallelCoordinates />
    </Bench>
  );
}
