import { Text } from '@mantine/core';
import { upperFirst } from 'es-toolkit';
import type { JSX } from 'react';
import { nameDesign } from '../../../src-shared/campaign/design-name.ts';
import type { Entry, Subject } from '../../../src-shared/campaign/events.ts';
import { revisionsOf } from '../../../src-shared/campaign/history.ts';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { formatObjective, sentences } from '../../../src-shared/format.ts';
import { sourceOf } from '../../../src-shared/problem/evaluators.ts';
import { describeObjective } from '../../../src-shared/problem/objective.ts';
import { dateAndTime } from '../../components/time.ts';
import { ClaimCard } from '../../open-campaign/claims/ClaimCard.tsx';
import { rowOf } from '../../open-campaign/rows.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { Block } from '../review/Block.tsx';

function describeResult(state: CampaignState, subject: Subject): string {
  const { label, objective, cause, standing, origin, lookedUp } = rowOf(state, subject);
  const name = subject === 'baseline' ? label : upperFirst(nameDesign(state, subject));
  const value =
    objective === null
      ? 'no result'
      : `${describeObjective(state.problem).symbol} ${formatObjective(objective)}`;
  return sentences(
    `${name} (${origin}${lookedUp ? ', looked up' : ''}): ${value}${standing === 'best' ? ', the best so far' : ''}`,
    cause,
  );
}

function describeStep(state: CampaignState, event: Entry['event']): [title: string, detail: string] {
  switch (event.type) {
    case 'baseline-evaluated':
      return ['The baseline was evaluated', describeResult(state, 'baseline')];
    case 'result-received':
    case 'design-evaluated':
      return [`Design #${event.index + 1} was evaluated`, describeResult(state, event.index)];
    case 'result-corrected':
      return [
        sourceOf(event.evaluation).byHand
          ? 'A result was corrected'
          : 'A result was solved again, to confirm it',
        describeResult(state, event.subject),
      ];
    case 'best-checked':
      return [
        `Design #${event.check.index + 1} was checked against the baseline`,
        'Both were solved away from the brief.',
      ];
    case 'results-added':
      return [`Design #${event.index + 1} was judged again`, describeResult(state, event.index)];
    case 'problem-changed':
      return state.briefs.at(-1)?.seq === state.seq
        ? ['The brief changed', sentences(...(revisionsOf(state).at(-1)?.changes ?? []))]
        : ['Earlier designs were to be completed', `Up to ${event.leaders}, the leaders first.`];
    case 'tradeoff-traced':
      return ['A trade-off curve was traced', 'The Trade-off tab shows it.'];
    case 'claim-ruled':
      return ['A claim was tested', ''];
    case 'deliberation-used-tool':
      return ['Claude used a tool', ''];
    case 'deliberation-paused':
      return ['Claude paused', ''];
    case 'deliberation-ended':
      return [event.how === 'concluded' ? 'Claude concluded' : 'Claude ended with no conclusion', ''];
    case 'starts-proposed':
      return ['Claude proposed the starting designs', 'Fork from here to choose other starts.'];
    default:
      return [
        `Iteration ${state.rounds.length} came up for review`,
        'Fork from here to decide it otherwise.',
      ];
  }
}

/** What happened at the step that replay stands at. */
export function ReplayedEvent(): JSX.Element {
  const shown = useCampaign((campaign) => campaign.shown);
  const { event, at } = useCampaign(({ log, shown }) => log.entries[shown.seq - 1]);
  const [title, detail] = describeStep(shown, event);
  const test = event.type === 'claim-ruled' && shown.tests.find(({ seq }) => seq === event.test);
  return (
    <Block title={title} note={dateAndTime(at)}>
      {test ? <ClaimCard claim={test.claim} test={test} /> : detail && <Text size="sm">{detail}</Text>}
    </Block>
  );
}
