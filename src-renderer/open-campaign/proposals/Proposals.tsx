import type { JSX } from 'react';
import { useCampaign } from '../store.ts';
import { ProposalCard } from './ProposalCard.tsx';
import classes from './Proposals.module.css';

/** The changes to the brief that wait for the expert, the latest first. */
export function Proposals(): JSX.Element | null {
  const open = useCampaign(({ shown }) => shown.proposals).filter(({ accepted }) => accepted === null);
  if (open.length === 0) return null;
  return (
    <div className={classes.proposals}>
      {open.toReversed().map((proposal) => (
        <ProposalCard key={proposal.seq} proposal={proposal} />
      ))}
    </div>
  );
}
