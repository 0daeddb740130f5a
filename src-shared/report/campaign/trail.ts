import { bestSoFar } from '../../campaign/best.ts';
import { observationAt } from '../../campaign/designs.ts';
import type { Observation } from '../../campaign/observation.ts';
import { beliefOf, wasEdited } from '../../campaign/rounds.ts';
import type { CampaignState, Round } from '../../campaign/state.ts';
import { describeAuthor, describeDecision, describeRegion } from '../../campaign/trail.ts';
import { formatCount, formatObjective } from '../../format.ts';
import { describeObjective } from '../../problem/objective.ts';
import { designSpace } from '../../problem/space.ts';
import { type Content, facts, html, note } from '../markup.ts';

const MAX_ROUNDS_SHOWN = 100;
const MAX_DESIGNS_NAMED = 10;

function prose(words: string | undefined): Content {
  return words?.split(/\n{2,}/).map((paragraph) => html`<p class="prose">${paragraph}</p>`);
}

function designList({ problem }: CampaignState, designs: Observation[], records: Set<unknown>): Content {
  const named = designs.slice(0, MAX_DESIGNS_NAMED).map((each) => {
    const { index, design, outcome } = each;
    const result =
      outcome.objective === null
        ? outcome.status
        : `${describeObjective(problem).symbol} ${formatObjective(outcome.objective)}`;
    const verdict = records.has(each)
      ? html`, <strong>a new best</strong>`
      : outcome.status === 'infeasible' && ', breaks a limit';
    return html`<div>#${index + 1} (${designSpace(problem).label(design)}): ${result}${verdict}</div>`;
  });
  const more = designs.length - named.length;
  return named.length > 0 && [named, more > 0 && `and ${formatCount(more)} more`];
}

function roundEntry(state: CampaignState, round: Round, records: Set<unknown>): Content {
  const space = designSpace(state.problem);
  const { iteration, advice, answer, chosen } = round;
  const belief = beliefOf(round);
  const designs = (chosen ?? []).flatMap((index) => observationAt(state, index) ?? []);
  return html`<article><h3>Iteration ${iteration}: ${describeDecision(round)}</h3>${facts({
    Advisor: advice && describeAuthor(advice),
    Hypothesis: prose(advice?.hypothesis),
    Region: advice && describeRegion(space, advice.region),
    "Expert's hypothesis": prose(answer?.edit.hypothesis),
    "Expert's region": belief.expertRegion && describeRegion(space, belief.region),
    Result: designList(state, designs, records),
  })}</article>`;
}

/** A long campaign shows the iterations that mattered: the expert's edits first, then the latest gains. */
export function decisionTrail(state: CampaignState): Content {
  const { rounds, observations, proposedStarts, method } = state;
  const records = new Set(bestSoFar(state));
  const edited = rounds.filter(wasEdited);
  const gained = rounds.filter(({ chosen }) =>
    chosen?.some((index) => records.has(observationAt(state, index))),
  );
  const telling = new Set(
    [...new Set([...edited.reverse(), ...gained.reverse()])].slice(0, MAX_ROUNDS_SHOWN),
  );
  const shown = rounds.length > MAX_ROUNDS_SHOWN ? rounds.filter((round) => telling.has(round)) : rounds;
  const by = (...choosers: Observation['chosenBy'][]): Content =>
    designList(
      state,
      observations.filter(
        (each) => choosers.includes(each.chosenBy) && (each.iteration === 0 || each.chosenBy === 'imported'),
      ),
      records,
    );
  return [
    shown.length < rounds.length &&
      note(
        `Of ${formatCount(rounds.length, 'iteration')}, these are the ${shown.length} latest in which the expert made an edit or the best improved. The exported campaign holds them all.`,
      ),
    html`<article><h3>Starts: ${method.init}</h3>${facts({
      "Model's reasons": prose(proposedStarts?.nodes.at(-1)?.rationale),
      Imported: by('imported'),
      "Expert's own": by('expert'),
      Results: by('start'),
    })}</article>`,
    shown.map((round) => roundEntry(state, round, records)),
  ];
}

export function notesAndQuestions({ notes, questions }: CampaignState): Content[] {
  return [
    ...notes.map(
      ({ design, text, at }) =>
        html`<article><h3>On ${design === null ? 'the campaign' : `design #${design + 1}`}, ${at.slice(0, 10)}</h3>${prose(text)}</article>`,
    ),
    ...questions.map(
      ({ question, answer }) =>
        html`<article>${facts({ Question: prose(question), "Claude's answer": prose(answer) })}</article>`,
    ),
  ];
}
