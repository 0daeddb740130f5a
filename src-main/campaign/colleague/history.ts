import { truncate, uniq } from 'es-toolkit/compat';
import { differenceOf } from '../../../src-shared/brief-change/difference.ts';
import { bestFirst } from '../../../src-shared/campaign/best.ts';
import { solvedIdeas } from '../../../src-shared/campaign/colleague.ts';
import type { Observation } from '../../../src-shared/campaign/observation.ts';
import { knowledgeOf, ownWords } from '../../../src-shared/campaign/rounds.ts';
import {
  briefOf,
  type CampaignState,
  type ClaimTest,
  type ProposedChange,
} from '../../../src-shared/campaign/state.ts';
import { describeLock, describeRegion } from '../../../src-shared/campaign/trail.ts';
import { AUTHORS, describeEvidence, describeVerdict } from '../../../src-shared/claims/words.ts';
import { formatObjective } from '../../../src-shared/format.ts';
import { changeInWords } from '../../../src-shared/problem/describe-change.ts';
import { regionTest } from '../../../src-shared/problem/region.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';
import { describeStatus } from '../../advisor/evidence.ts';
import { paragraphs, tagged } from '../../advisor/question.ts';
import { designCells, type Vocabulary } from '../../advisor/vocabulary.ts';
import { table } from './views.ts';

const DESIGNS_SHOWN = { best: 6, latest: 10 };
/** Of each kind of thing that was said or tried before. */
const RECALLED = 5;
const LONGEST = { status: 120, note: 600, words: 4000 };

function list(title: string, items: string[]): string {
  const recalled = items.slice(-RECALLED).map((item) => `- ${item}`);
  return recalled.length === 0 ? '' : [`${title}:`, ...recalled].join('\n');
}

/** A prompt without what it quotes of Claude's own prose, which is no source for a figure. */
export function withoutOwnWords(prompt: string): string {
  return prompt.replace(/<(hypothesis|reason)>.*?<\/\1>/gs, '');
}

function statusOf({ outcome }: Observation): string {
  return truncate(describeStatus(outcome), { length: LONGEST.status });
}

/** The designs whose lead over the best is too slight to count. */
export function aheadOfBest(state: CampaignState): number[] {
  const { problem, observations } = knowledgeOf(state);
  const ranked = bestFirst(problem, observations).map(({ index }) => index);
  return state.best === null ? [] : ranked.slice(0, Math.max(0, ranked.indexOf(state.best)));
}

export function describeDesigns(state: CampaignState, vocabulary: Vocabulary): string {
  const { problem, observations } = knowledgeOf(state);
  const ranked = bestFirst(problem, observations);
  const ahead = aheadOfBest(state);
  const shown = uniq([...ranked.slice(0, DESIGNS_SHOWN.best), ...observations.slice(-DESIGNS_SHOWN.latest)]);
  const rows = shown
    .toSorted((one, other) => one.index - other.index)
    .map((each) => [
      `#${each.index + 1}`,
      each.chosenBy,
      formatObjective(each.outcome.objective),
      ahead.includes(each.index) ? 'ok, slightly ahead' : statusOf(each),
      ...designCells(vocabulary, each.design),
    ]);
  const header = [
    'design',
    'chosen by',
    vocabulary.objective,
    'status',
    ...vocabulary.parameters.map(({ name }) => name),
  ];
  return table(
    `The best and the latest of the ${observations.length} designs. Only those marked ok count`,
    header,
    rows,
  );
}

export function describeTest(test: ClaimTest): string {
  return `${test.claim.text} ${describeVerdict(test)}. ${describeEvidence(test).join('; ')}`;
}

function describeLastConclusion(state: CampaignState): string {
  const { conclusion, iteration = 0 } = state.deliberations.findLast((each) => each.conclusion) ?? {};
  if (!conclusion) return '';
  const space = designSpace(state.problem);
  const since = state.observations.filter((each) => each.iteration >= iteration && each.chosenBy !== 'test');
  const isInside = regionTest(space, conclusion.region);
  const inside = since.filter(({ design }) => isInside(design));
  return paragraphs(
    `Your last hypothesis:\n${tagged('hypothesis', conclusion.hypothesis)}`,
    Object.keys(conclusion.region).length > 0 &&
      `Your last region was: ${describeRegion(space, conclusion.region)}. Of the ${since.length} designs chosen since, ${inside.length} lay in it${inside.length < since.length ? '; for the others the surrogate promised more outside it' : ''}.`,
  );
}

function describeIdeas(state: CampaignState): string[] {
  const solved = solvedIdeas(state);
  return state.deliberations
    .flatMap(({ conclusion }) => conclusion?.ideas ?? [])
    .map((idea) => {
      const { observation, improved } = solved.find((each) => each.idea === idea) ?? {};
      const fate = observation
        ? `solved as #${observation.index + 1}: ${formatObjective(observation.outcome.objective)}, ${statusOf(observation)}, ${improved ? 'a new best' : 'not a new best'}`
        : 'not solved, as another option was preferred';
      return `${tagged('reason', idea.reason)} Predicted ${formatObjective(idea.surrogate.mean)}; ${fate}.`;
    });
}

function answerTo({ accepted }: ProposedChange): string {
  if (accepted === null) return 'Not answered yet';
  return accepted ? 'Accepted' : 'Refused';
}

function describeProposal(state: CampaignState, proposal: ProposedChange): string {
  const { changes, obstacle } = differenceOf(proposal, briefOf(state));
  const [change, reason] = [obstacle ?? changes.map(changeInWords).join('; '), proposal.reason].map((text) =>
    truncate(text, { length: LONGEST.note }),
  );
  return `${answerTo(proposal)}: ${change} ${tagged('reason', reason)}`;
}

/** How Claude's earlier ideas fared. */
export function describeRecord(state: CampaignState): string {
  return paragraphs(
    describeLastConclusion(state),
    list('Your earlier designs', describeIdeas(state)),
    list(
      'Claims tested',
      state.tests.map((test) => `By ${AUTHORS[test.claim.by]}: ${describeTest(test)}`),
    ),
    list(
      'Changes to the brief that were proposed. Do not propose these again',
      state.proposals.slice(-RECALLED).map((proposal) => describeProposal(state, proposal)),
    ),
  );
}

/** What the expert has said and set. The Journal's notes are private. */
export function describeExpert(state: CampaignState): string {
  const words = truncate(ownWords(knowledgeOf(state)), { length: LONGEST.words });
  const brief = (text: string): string => truncate(text, { length: LONGEST.note });
  return paragraphs(
    words &&
      `The expert's own words. Answer them, and state any limit that they ask for as a briefChange:\n${tagged('expert_hypothesis', words)}`,
    list(
      'What the expert has asked',
      state.questions.map(({ question }) => brief(question)),
    ),
    describeLock(state)?.replace('your lock', "the expert's lock"),
  );
}
