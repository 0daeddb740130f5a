import type { JSX } from 'react';
import { ResultEntry } from '../../open-campaign/manual/ResultEntry.tsx';
import classes from '../review/Review.module.css';

export function Waiting(): JSX.Element {
  return (
    <div className={classes.block}>
      <ResultEntry />
    </div>
  );
}
