import type { JSX, ReactNode } from 'react';
import type { ClaimTest } from '../../../src-shared/campaign/state.ts';
import type { Claim } from '../../../src-shared/claims/claim.ts';
import type { ClaimEntry } from '../../../src-shared/claims/record.ts';
import { ClaimCard } from './ClaimCard.tsx';
import classes from './Claims.module.css';

interface ClaimListProps {
  entries: ClaimEntry[];
  label?: string;
  /** For a claim that is not tested yet. */
  action?: (claim: Claim) => ReactNode;
  /** The test whose verdict is brought into view. */
  revealed?: ClaimTest;
}

export function ClaimList({
  entries,
  label = 'Claims',
  action,
  revealed,
}: ClaimListProps): JSX.Element | null {
  if (entries.length === 0) return null;
  return (
    <ol className={classes.claims} aria-label={label}>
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
