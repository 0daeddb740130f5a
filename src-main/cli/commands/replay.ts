import { bestSoFar } from '../../../src-shared/campaign/best.ts';
import type { Observation } from '../../../src-shared/campaign/observation.ts';
import { beliefOf } from '../../../src-shared/campaign/rounds.ts';
import type { CampaignState, Round } from '../../../src-shared/campaign/state.ts';
import { describeAuthor, describeDecision, describeRegion } from '../../../src-shared/campaign/trail.ts';
import { formatObjective } from '../../../src-shared/format.ts';
import { describeObjective } from '../../../src-shared/problem/objective.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';
import { brokenInWords, outcomeInWords, outcomeJson } from '../outcome.ts';
import { type OutputOptions, print } from '../output.ts';
import { withServices } from '../with-services.ts';

function roundInWords({ problem }: CampaignState, round: Round): string[] {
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

function designInWords(state: CampaignState, observation: Observation, isBest: boolean): string {
  const { problem } = state;
  const { index, design, outcome } = observation;
  const result =
    outcome.objective === null
      ? `${outcome.status}: ${outcome.cause}`
      : `${describeObjective(problem).symbol} ${formatObjective(outcome.objective)}`;
  const remark = isBest
    ? ', best so far'
    : outcome.status === 'infeasible'
      ? `, infeasible: ${brokenInWords(state, observation)}`
      : '';
  return `  #${index + 1} ${designSpace(problem).label(design)}: ${result}${remark}`;
}

function trailInWords(state: CampaignState): string[] {
  const best = bestSoFar(state);
  const roundStarting = new Map(state.rounds.map((round) => [round.chosen?.[0], round]));
  const steps = state.observations.flatMap((observation, place) => {
    const round = roundStarting.get(observation.index);
    const line = designInWords(state, observation, best[place] === observation);
    return round ? [...roundInWords(state, round), line] : line;
  });
  return ['Starts', ...steps, ''];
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
    print(options, { ...outcomeJson(id, state), trail }, () =>
      [...trailInWords(state), outcomeInWords(id, state)].join('\n'),
    );
  });
}
