import { type JSX, useState } from 'react';
import { bestOrNearest } from '../../../src-shared/campaign/nearest.ts';
import { handlesOf } from '../../../src-shared/claims/change.ts';
import type { Claim } from '../../../src-shared/claims/claim.ts';
import { claimsOfRound, statementOf } from '../../../src-shared/claims/record.ts';
import { QuietButton } from '../../components/controls.tsx';
import { ClaimList } from '../../open-campaign/claims/ClaimList.tsx';
import { useSpace } from '../../open-campaign/derived.ts';
import { answerable } from '../../open-campaign/draft.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { OwnClaim } from './OwnClaim.tsx';
import { useTestClaim } from './use-test-claim.ts';

export function TestButton({ claim }: { claim: Claim }): JSX.Element {
  const test = useTestClaim();
  return (
    <QuietButton
      variant="light"
      title="Solves the design with this change alone, as one of the budget"
      disabled={test.isPending}
      onClick={() => test.mutate({ statement: statementOf(claim), by: claim.by })}
    >
      Test this claim
    </QuietButton>
  );
}

/** The open review's claims, each with its verdict or the button that tests it. */
export function Claims(): JSX.Element | null {
  const round = useCampaign(answerable);
  const shown = useCampaign((campaign) => campaign.shown);
  if (!round) return null;
  // Claude's own tests must not scroll the expert's text away.
  const latest = shown.tests.findLast(({ claim }) => claim.by !== 'claude');
  return (
    <ClaimList
      entries={claimsOfRound(shown, round)}
      revealed={latest?.iteration === round.iteration ? latest : undefined}
      action={(claim) => <TestButton claim={claim} />}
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
