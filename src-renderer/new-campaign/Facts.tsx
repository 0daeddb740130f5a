import type { JSX } from 'react';
import classes from './form.module.css';

export type Fact = [term: string, value: string];

export function Facts({ facts }: { facts: Fact[] }): JSX.Element {
  return (
    <dl className={classes.facts}>
      {facts.map(([term, value]) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
