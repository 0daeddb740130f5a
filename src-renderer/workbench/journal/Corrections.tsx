import { Text } from '@mantine/core';
import { isEqual } from 'es-toolkit';
import type { JSX } from 'react';
import { isConfirmed } from '../../../src-shared/campaign/best.ts';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { evaluationOf } from '../../../src-shared/campaign/subject.ts';
import { isSolved, type PointResult } from '../../../src-shared/flow.ts';
import { namesOf, statedValue } from '../../../src-shared/measures/measure.ts';
import { OUTPUTS } from '../../../src-shared/measures/point.ts';
import { sourceOf } from '../../../src-shared/problem/evaluators.ts';
import { pointTitle } from '../../../src-shared/problem/operating-points.ts';
import { Panel } from '../../components/Panel.tsx';
import { ImportResults } from '../../open-campaign/manual/ImportResults.tsx';
import { useCampaign } from '../../open-campaign/store.ts';
import shared from '../workbench.module.css';
import { Byline, Entries, SubjectLink } from './Entries.tsx';

/** The values of one result that the other does not share. */
function describeAgainst(result: PointResult, other: PointResult): string {
  if (!isSolved(result)) return `failed (${result.cause})`;
  const fields = namesOf(OUTPUTS).filter((field) => !isSolved(other) || other[field] !== result[field]);
  return fields
    .flatMap((field) => (result[field] === undefined ? [] : statedValue(OUTPUTS[field], result[field], 12)))
    .join(', ');
}

function changesOf(
  state: CampaignState,
  { seq, subject, before }: CampaignState['corrections'][number],
): string {
  const next = state.corrections.find((later) => later.seq > seq && later.subject === subject);
  const after = next?.before ?? evaluationOf(state, subject) ?? before;
  if (!sourceOf(after).byHand) {
    const confirmed = isConfirmed(after) ? 'confirmed it' : 'could not confirm it';
    return `It would have become the best, so the solver ran it again, and ${confirmed}.`;
  }
  const lines = before.points.flatMap((old, point) => {
    const corrected = after.points[point];
    if (old.status === 'unsolved' || isEqual(old, corrected)) return [];
    return `${pointTitle(state.problem, point)}: ${describeAgainst(old, corrected)} → ${describeAgainst(corrected, old)}`;
  });
  return lines.join('\n') || 'No value changed.';
}

export function Corrections(): JSX.Element {
  const state = useCampaign(({ shown }) => shown);
  return (
    <Panel title="Corrections" actions={<ImportResults />} scroll>
      <Entries
        items={state.corrections}
        empty="None. A result that was entered or imported can be corrected in Analysis."
      >
        {(correction) => (
          <>
            <Byline at={correction.at}>
              <SubjectLink subject={correction.subject} />
            </Byline>
            <Text size="xs" className={shared.prose}>
              {changesOf(state, correction)}
            </Text>
          </>
        )}
      </Entries>
    </Panel>
  );
}
