import { type JSX, useState } from 'react';
import { bestOrNearest } from '../../../src-shared/campaign/nearest.ts';
import { handlesOf } from '../../../src-shared/claims/change.ts';
import { statementOf } from '../../../src-shared/claims/record.ts';
import { QuietButton } from '../../components/controls.tsx';
import { ClaimList } from '../../open-campaign/claims/ClaimList.tsx';
import { useSpace } from '../../open-campaign/derived.ts';
import { answerable } from '../../open-campaign/draft.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { OwnClaim } from './OwnClaim.tsx';
import { useTestClaim } from './use-test-claim.ts';

/** The open review's claims, each with its verdict or the button that tests it. */
export function Claims(): JSX.Element | null {
  const round = useCampaign(answerable);
  const test = useTestClaim();
  const latest = useCampaign(({ shown }) => shown.tests.at(-1));
  if (!round) return null;
  return (
    <ClaimList
      round={round}
      revealed={latest?.iteration === round.iteration ? latest : undefined}
      action={(claim) => (
        <QuietButton
          variant="light"
          title="Solves the design with this change alone, as one of the budget"
          disabled={test.isPending}
          onClick={() => test.mutate({ statement: statementOf(claim), by: claim.by })}
        >
          Test this claim
        </QuietButton>
      )}
    />
  );
}

export function OwnClaimButton(): JSX.Element | null {
  const subject = useCampaign(({ live }) => bestOrNearest(live));
  const hasLevers = handlesOf(useSpace()).length > 0;
  const [writing, setWriting] = useState(false);
  if (!subject || !hasLevers) return null;
  return (
    <>
      <QuietButton title="State a claim of your own, and test it" onClick={() => setWriting(true)}>
        Your claim…
      </QuietButton>
      {writing && <OwnClaim subject={subject} onClose={() => setWriting(false)} />}
    </>
  );
}
