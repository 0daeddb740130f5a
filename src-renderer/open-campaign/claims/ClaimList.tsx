import type { JSX, ReactNode } from 'react';
import type { ClaimTest, Round } from '../../../src-shared/campaign/state.ts';
import type { Claim } from '../../../src-shared/claims/claim.ts';
import { claimsOfRound } from '../../../src-shared/claims/record.ts';
import { useCampaign } from '../store.ts';
import { ClaimCard } from './ClaimCard.tsx';
import classes from './Claims.module.css';

interface ClaimListProps {
  round: Round;
  /** For a claim that is not tested yet. */
  action?: (claim: Claim) => ReactNode;
  /** The test whose verdict is brought into view. */
  revealed?: ClaimTest;
}

export function ClaimList({ round, action, revealed }: ClaimListProps): JSX.Element | null {
  const entries = claimsOfRound(
    useCampaign(({ shown }) => shown),
    round,
  );
  if (entries.length === 0) return null;
  return (
    <ol className={classes.claims} aria-label="Claims">
      {entries.map(({ claim, test }, place) => (
        <li key={place}>
          <ClaimCard
            claim={claim}
            test={test}
            action={!test && action?.(claim)}
            revealed={test === revealed}
          />
        </li>
      ))}
    </ol>
  );
}
