import type { JSX, ReactNode } from 'react';
import { isCurrent, solvedIdeas } from '../../../src-shared/campaign/colleague.ts';
import type { Conclusion, Deliberation, Idea } from '../../../src-shared/campaign/deliberation.ts';
import { subjectName } from '../../../src-shared/campaign/subject.ts';
import { describeRegion } from '../../../src-shared/campaign/trail.ts';
import type { Claim } from '../../../src-shared/claims/claim.ts';
import { withTests } from '../../../src-shared/claims/record.ts';
import { formatList } from '../../../src-shared/format.ts';
import { Hint } from '../../components/controls.tsx';
import { ClaimList } from '../claims/ClaimList.tsx';
import { useSpace } from '../derived.ts';
import { useCampaign } from '../store.ts';
import classes from './Deliberation.module.css';

/** What the expert can do with an untested claim and with the region, while a conclusion holds. */
export interface ConclusionActions {
  claim: (claim: Claim) => ReactNode;
  region: ReactNode;
}

interface ConcludedProps {
  deliberation: Deliberation;
  conclusion: Conclusion;
  actions?: ConclusionActions;
}

/** Claude's hypothesis, the claims that it rests on, and its region and designs. */
export function Concluded({ deliberation, conclusion, actions }: ConcludedProps): JSX.Element {
  const shown = useCampaign((campaign) => campaign.shown);
  const space = useSpace();
  const { hypothesis, untraced, claims, region, ideas } = conclusion;
  const holds = isCurrent(shown, deliberation);
  const offered = holds ? actions : undefined;
  const solved = solvedIdeas(shown);
  function fateOf(idea: Idea): string {
    const fate = solved.find((each) => each.idea === idea);
    if (!fate) return 'Not solved';
    return `${subjectName(fate.observation.index)}, ${fate.improved ? 'a new best' : 'no gain'}`;
  }
  return (
    <div className={classes.conclusion} data-conclusion>
      <h4>
        Its hypothesis, at iteration {deliberation.iteration}
        {!holds && ', under an earlier brief or lock'}
      </h4>
      {untraced.length > 0 && (
        <p className={classes.untraced}>
          Not found in the log or in a tool’s result, so do not rely on {formatList(untraced)}.
        </p>
      )}
      <p className={classes.hypothesis}>{hypothesis}</p>
      <ClaimList label="Claude’s claims" entries={withTests(shown, claims)} action={offered?.claim} />
      {Object.keys(region).length > 0 && (
        <Hint>
          Its region: {describeRegion(space, region)}. {offered?.region}
        </Hint>
      )}
      {ideas.length > 0 && (
        <>
          <h4>Its designs</h4>
          <ul>
            {ideas.map((idea, place) => (
              <li key={place}>
                {idea.reason} <small>{fateOf(idea)}.</small>
              </li>
            ))}
          </ul>
        </>
      )}
    </div>
  );
}
