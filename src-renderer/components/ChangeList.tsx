import type { JSX } from 'react';
import type { Change } from '../../src-shared/problem/describe-change.ts';
import classes from './ChangeList.module.css';

/** A change of the brief, as a difference. */
export function ChangeList({ changes }: { changes: Change[] }): JSX.Element {
  return (
    <ul className={classes.changes} aria-label="Changes to the brief">
      {changes.map(({ label, before, after }, place) => (
        <li key={place}>
          {label}: {before !== null && <del>{before}</del>}{' '}
          {after === null ? <b>removed</b> : <ins>{after}</ins>}
        </li>
      ))}
    </ul>
  );
}
