import type { JSX } from 'react';
import { Tabbed } from '../../components/Tabbed.tsx';
import { useCampaign } from '../../open-campaign/store.ts';
import { Bench } from '../Bench.tsx';
import { Calls } from './Calls.tsx';
import { Corrections } from './Corrections.tsx';
import { Deliberations } from './Deliberations.tsx';
import { HypothesisTrail } from './HypothesisTrail.tsx';
import classes from './Journal.module.css';
import { Notes } from './Notes.tsx';
import { Questions } from './Questions.tsx';
import { TestedClaims } from './TestedClaims.tsx';

const REASONING = { 'Claude’s work': <Deliberations />, 'Hypothesis trail': <HypothesisTrail /> };

export function Journal(): JSX.Element {
  const hasTests = useCampaign(({ shown }) => shown.tests.length > 0);
  const hasDeliberated = useCampaign(({ shown }) => shown.deliberations.length > 0);
  return (
    <Bench className={classes.journal}>
      <div className={classes.reasoning}>
        {hasDeliberated ? <Tabbed label="The reasoning" tabs={REASONING} /> : <HypothesisTrail />}
        {hasTests && <TestedClaims />}
      </div>
      <Notes />
      <Corrections />
      <Questions />
      <Calls />
    </Bench>
  );
}
