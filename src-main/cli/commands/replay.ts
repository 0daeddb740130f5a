import { sortBy } from 'es-toolkit';
import { concludedIn } from '../../../src-shared/campaign/conclusion-words.ts';
import { nameDesign } from '../../../src-shared/campaign/design-name.ts';
import {
  briefAt,
  firstVerdicts,
  revisionsOf,
  revisionTitle,
  type Verdict,
} from '../../../src-shared/campaign/history.ts';
import { beliefOf } from '../../../src-shared/campaign/rounds.ts';
import type { CampaignState, Round } from '../../../src-shared/campaign/state.ts';
import { describeAuthor, describeDecision, describeRegion } from '../../../src-shared/campaign/trail.ts';
import { formatObjective } from '../../../src-shared/format.ts';
import { describeObjective } from '../../../src-shared/problem/objective.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';
import { testInWords, testJson } from '../claims.ts';
import { conclusionInWords } from '../conclusions.ts';
import { replayedCurve } from '../curve.ts';
import { brokenInWords, outcomeInWords, outcomeJson } from '../outcome.ts';
import { type OutputOptions, print } from '../output.ts';
import { withServices } from '../with-services.ts';

function roundInWords(state: CampaignState, round: Round): string[] {
  const { problem } = briefAt(state, round.seq);
  const { hypothesis, region, expertHypothesis, expertRegion } = beliefOf(round);
  const author = describeAuthor(round.advice);
  return [
    '',
    `Iteration ${round.iteration}: ${describeDecision(round)}`,
    ...(hypothesis ? [`  Hypothesis (${expertHypothesis ? 'the expert' : author}): ${hypothesis}`] : []),
    ...(round.advice || expertRegion
      ? [
          `  Region (${expertRegion ? 'the expert' : author}): ${describeRegion(designSpace(problem), region)}`,
        ]
      : []),
  ];
}

function designInWords({ state, observation, wasBest }: Verdict): string {
  const { problem } = state;
  const { index, outcome } = observation;
  const result =
    outcome.objective === null
      ? `${outcome.status}: ${outcome.cause}`
      : `${describeObjective(problem).symbol} ${formatObjective(outcome.objective)}`;
  const remark = wasBest
    ? ', best so far'
    : outcome.status === 'infeasible'
      ? `, infeasible: ${brokenInWords(state, observation)}`
      : outcome.status === 'unchecked'
        ? ', stall not solved'
        : '';
  return `  #${index + 1} ${nameDesign(state, index)}: ${result}${remark}`;
}

/** Each design as it was judged at the time. */
function trailInWords(state: CampaignState): string[] {
  const roundStarting = new Map(state.rounds.map((round) => [round.chosen?.[0], round]));
  const designs = [...firstVerdicts(state)].map(([index, verdict]) => {
    const round = roundStarting.get(index);
    return { index, lines: [...(round ? roundInWords(state, round) : []), designInWords(verdict)] };
  });
  const revisions = revisionsOf(state).map((revision) => ({
    index: revision.firstDesign,
    lines: ['', revisionTitle(revision), ...revision.changes.map((change) => `  ${change}`)],
  }));
  const tests = state.tests.map((test) => ({
    index: Math.max(...test.pair.map(({ index }) => index)),
    lines: [testInWords(test)],
  }));
  const conclusions = concludedIn(state).map((concluded) => ({
    index: state.rounds[concluded.iteration - 1]?.chosen?.[0] ?? Number.POSITIVE_INFINITY,
    lines: ['', ...conclusionInWords(state, concluded)],
  }));
  return [
    'Starts',
    ...sortBy([...revisions, ...conclusions, ...designs, ...tests], ['index']).flatMap(({ lines }) => lines),
    '',
  ];
}

export function replay(reference: string, options: OutputOptions): Promise<void> {
  return withServices(({ library }) => {
    const id = library.find(reference);
    const { state } = library.read(id);
    const trail = state.rounds.map((round) => ({
      iteration: round.iteration,
      advice: round.advice,
      answer: round.answer,
    }));
    const curve = replayedCurve(state);
    print(
      options,
      {
        ...outcomeJson(id, state),
        trail,
        deliberations: state.deliberations,
        tests: state.tests.map(testJson),
        tradeoff: curve.json,
      },
      () => [...trailInWords(state), outcomeInWords(id, state), ...curve.lines].join('\n'),
    );
  });
}
