import type { JSX } from 'react';
import { Bench } from '../Bench.tsx';
import { Calls } from './Calls.tsx';
import { Corrections } from './Corrections.tsx';
import { HypothesisTrail } from './HypothesisTrail.tsx';
import classes from './Journal.module.css';
import { Notes } from './Notes.tsx';
import { Questions } from './Questions.tsx';

export function Journal(): JSX.Element {
  return (
    <Bench className={classes.journal}>
      <HypothesisTrail />
      <Notes />
      <Corrections />
      <Questions />
      <Calls />
    </Bench>
  );
}
