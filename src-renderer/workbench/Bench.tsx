import type { JSX, ReactNode } from 'react';
import { ReplayBar } from '../open-campaign/panels/ReplayBar.tsx';
import classes from './workbench.module.css';

/** A view over the replay bar, so that it is always plain which step it shows. */
export function Bench({ className, children }: { className: string; children: ReactNode }): JSX.Element {
  return (
    <div className={classes.bench}>
      <div className={className}>{children}</div>
      <ReplayBar />
    </div>
  );
}
