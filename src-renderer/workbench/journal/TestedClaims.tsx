import { upperFirst } from 'es-toolkit';
import type { JSX } from 'react';
import { AUTHORS } from '../../../src-shared/claims/words.ts';
import { Panel } from '../../components/Panel.tsx';
import { ClaimCard } from '../../open-campaign/claims/ClaimCard.tsx';
import { useCampaign } from '../../open-campaign/store.ts';
import { Byline, Entries, SubjectLink } from './Entries.tsx';

export function TestedClaims(): JSX.Element {
  const tests = useCampaign(({ shown }) => shown.tests);
  return (
    <Panel title="Tested claims" scroll>
      <Entries items={tests} empty="None. At a review, Test this claim solves a pair of designs.">
        {(test) => (
          <>
            <Byline at={test.at}>
              {upperFirst(AUTHORS[test.claim.by])}
              {test.pair.map(({ index }, place) => (
                <SubjectLink key={place} subject={index} />
              ))}
            </Byline>
            <ClaimCard claim={test.claim} test={test} />
          </>
        )}
      </Entries>
    </Panel>
  );
}
