import { sortBy } from 'es-toolkit';
import { differenceOf, proposalTitle } from '../../brief-change/difference.ts';
import {
  type Concluded,
  concludedIn,
  conclusionParts,
  conclusionTitle,
} from '../../campaign/conclusion-words.ts';
import { nameDesign } from '../../campaign/design-name.ts';
import { isFromOutside } from '../../campaign/designs.ts';
import {
  briefAt,
  firstVerdicts,
  type Revision,
  revisionsOf,
  revisionTitle,
  type Verdict,
} from '../../campaign/history.ts';
import type { Observation } from '../../campaign/observation.ts';
import { beliefOf, wasEdited } from '../../campaign/rounds.ts';
import { briefOf, type CampaignState, type ProposedChange, type Round } from '../../campaign/state.ts';
import { describeAuthor, describeDecision, describeRegion } from '../../campaign/trail.ts';
import { formatCount, formatObjective } from '../../format.ts';
import { changeInWords } from '../../problem/describe-change.ts';
import { describeObjective } from '../../problem/objective.ts';
import { designSpace } from '../../problem/space.ts';
import { type Content, facts, html, note } from '../markup.ts';

const MAX_ROUNDS_SHOWN = 100;
const MAX_DESIGNS_NAMED = 10;

function prose(words: string | undefined): Content {
  return words?.split(/\n{2,}/).map((paragraph) => html`<p class="prose">${paragraph}</p>`);
}

/** Each as it was judged at the time. */
function designList(verdicts: Verdict[]): Content {
  const named = verdicts.slice(0, MAX_DESIGNS_NAMED).map(({ observation, state, wasBest }) => {
    const { index, outcome } = observation;
    const result =
      outcome.objective === null
        ? outcome.status
        : `${describeObjective(state.problem).symbol} ${formatObjective(outcome.objective)}`;
    const verdict = wasBest
      ? html`, <strong>a new best</strong>`
      : outcome.status === 'unchecked'
        ? ', stall not solved'
        : outcome.status === 'infeasible' && ', breaks a limit';
    return html`<div>#${index + 1} (${nameDesign(state, index)}): ${result}${verdict}</div>`;
  });
  const more = verdicts.length - named.length;
  return named.length > 0 && [named, more > 0 && `and ${formatCount(more)} more`];
}

function roundEntry(state: CampaignState, round: Round, verdicts: Map<number, Verdict>): Content {
  const space = designSpace(briefAt(state, round.seq).problem);
  const { iteration, advice, answer, chosen } = round;
  const belief = beliefOf(round);
  const designs = (chosen ?? []).flatMap((index) => verdicts.get(index) ?? []);
  return html`<article><h3>Iteration ${iteration}: ${describeDecision(round)}</h3>${facts({
    Advisor: advice && describeAuthor(advice),
    Hypothesis: prose(advice?.hypothesis),
    Claims: advice?.claims?.map(({ text }) => html`<div>${text}</div>`),
    Region: advice && describeRegion(space, advice.region),
    "Expert's hypothesis": prose(answer?.edit.hypothesis),
    "Expert's region": belief.expertRegion && describeRegion(space, belief.region),
    Result: designList(designs),
  })}</article>`;
}

function conclusionEntry(state: CampaignState, concluded: Concluded): Content {
  const parts = conclusionParts(state, concluded).map(([name, lines]) => [name, lines.map(prose)]);
  return html`<article><h3>${conclusionTitle(concluded)}</h3>${facts(Object.fromEntries(parts))}</article>`;
}

function revisionEntry(revision: Revision): Content {
  return html`<article><h3>${revisionTitle(revision)}</h3>${revision.changes.map((change) => html`<div>${change}</div>`)}</article>`;
}

/** A long campaign shows the iterations that mattered: the expert's edits first, then the latest gains. */
export function decisionTrail(state: CampaignState): Content {
  const { rounds, proposedStarts, method } = state;
  const verdicts = firstVerdicts(state);
  const edited = rounds.filter(wasEdited);
  const gained = rounds.filter(({ chosen }) => chosen?.some((index) => verdicts.get(index)?.wasBest));
  const telling = new Set(
    [...new Set([...edited.reverse(), ...gained.reverse()])].slice(0, MAX_ROUNDS_SHOWN),
  );
  const shown = rounds.length > MAX_ROUNDS_SHOWN ? rounds.filter((round) => telling.has(round)) : rounds;
  const by = (...choosers: Observation['chosenBy'][]): Content =>
    designList(
      [...verdicts.values()].filter(
        ({ observation: { chosenBy, iteration } }) =>
          choosers.includes(chosenBy) && (iteration === 0 || isFromOutside({ chosenBy })),
      ),
    );
  return [
    shown.length < rounds.length &&
      note(
        `Of ${formatCount(rounds.length, 'iteration')}, these are the ${shown.length} latest in which the expert made an edit or the best improved. The exported campaign holds them all.`,
      ),
    html`<article><h3>Starts: ${method.init}</h3>${facts({
      "Model's reasons": prose(proposedStarts?.nodes.at(-1)?.rationale),
      Imported: by('imported'),
      'From a trade-off curve': by('trade-off'),
      "Expert's own": by('expert'),
      Results: by('start'),
    })}</article>`,
    sortBy(
      [
        ...shown.map((round) => ({ seq: round.seq, entry: roundEntry(state, round, verdicts) })),
        ...concludedIn(state).map((each) => ({ seq: each.seq, entry: conclusionEntry(state, each) })),
        ...revisionsOf(state).map((revision) => ({ seq: revision.seq, entry: revisionEntry(revision) })),
      ],
      ['seq'],
    ).map(({ entry }) => entry),
  ];
}

/** The reason for one that came of the expert's words is the answer to them. */
function proposalEntry(state: CampaignState, proposal: ProposedChange): Content {
  const { words, reason, accepted } = proposal;
  const { changes, obstacle } = differenceOf(proposal, briefOf(state));
  return html`<article><h3>${proposalTitle(proposal)}${accepted === null && ': not answered'}</h3>${facts({
    [words === null ? 'Reason' : 'Words']: prose(words ?? reason),
    Change: obstacle ?? changes.map((change) => html`<div>${changeInWords(change)}</div>`),
  })}</article>`;
}

export function notesAndQuestions(state: CampaignState): Content[] {
  const { notes, questions, proposals } = state;
  return [
    ...notes.map(
      ({ design, text, at }) =>
        html`<article><h3>On ${design === null ? 'the campaign' : `design #${design + 1}`}, ${at.slice(0, 10)}</h3>${prose(text)}</article>`,
    ),
    ...questions.map(
      ({ question, answer }) =>
        html`<article>${facts({ Question: prose(question), "Claude's answer": prose(answer) })}</article>`,
    ),
    ...proposals.map((proposal) => proposalEntry(state, proposal)),
  ];
}
