import { type JSX, type ReactNode, useEffect, useRef } from 'react';
import type { ClaimTest } from '../../../src-shared/campaign/state.ts';
import type { Claim } from '../../../src-shared/claims/claim.ts';
import { describeEvidence, describeVerdict } from '../../../src-shared/claims/words.ts';
import classes from './Claims.module.css';

interface ClaimCardProps {
  claim: Claim;
  test?: ClaimTest;
  action?: ReactNode;
  /** Scrolls to its verdict. */
  revealed?: boolean;
}

/** A claim and, once it is tested, what the pair of designs showed. */
export function ClaimCard({ claim: { reason, text }, test, action, revealed }: ClaimCardProps): JSX.Element {
  const outcome = useRef<HTMLDivElement>(null);
  const verdict = test?.ruling?.verdict;
  useEffect(() => {
    if (revealed && verdict) outcome.current?.scrollIntoView({ block: 'nearest' });
  }, [revealed, verdict]);
  return (
    <div className={classes.claim}>
      {action && <div className={classes.action}>{action}</div>}
      <p>
        {reason && !test && <span className={classes.lead}>{reason} </span>}
        <span className={test && classes.lead}>{text}</span>
      </p>
      {test && (
        <div ref={outcome} className={classes.outcome} data-verdict={verdict}>
          <b>{describeVerdict(test)}</b>
          {describeEvidence(test).map((line, place) => (
            <p key={place}>{line}</p>
          ))}
        </div>
      )}
      {reason && test && (
        <p className={classes.untested}>The reason given, which this does not test: {reason}</p>
      )}
    </div>
  );
}
