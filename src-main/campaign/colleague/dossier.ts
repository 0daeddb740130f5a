import { CHANGE_GUIDE } from '../../../src-shared/brief-change/guide.ts';
import { baselineObjective } from '../../../src-shared/campaign/best.ts';
import type { Allowance } from '../../../src-shared/campaign/deliberation.ts';
import { knowledgeOf } from '../../../src-shared/campaign/rounds.ts';
import { briefOf, type CampaignState } from '../../../src-shared/campaign/state.ts';
import { handlesOf } from '../../../src-shared/claims/change.ts';
import { isSolved } from '../../../src-shared/flow.ts';
import {
  formatCount,
  formatNumber,
  formatObjective,
  sentences,
  withUnit,
} from '../../../src-shared/format.ts';
import { givenUpIn } from '../../../src-shared/given-up/given-up.ts';
import { describeCheck, describeLoss } from '../../../src-shared/given-up/words.ts';
import { pricesInWords } from '../../../src-shared/prices/words.ts';
import { LEVERS, type LeverName } from '../../../src-shared/problem/levers.ts';
import { describeFlow } from '../../advisor/free-form/flow.ts';
import { weakestSite } from '../../advisor/free-form/sites.ts';
import { describeJob } from '../../advisor/job.ts';
import { paragraphs, tagged } from '../../advisor/question.ts';
import { type Vocabulary, vocabularyOf } from '../../advisor/vocabulary.ts';
import { layersIfAtHand } from '../consult.ts';
import { type Desk, namedSubject } from './desk.ts';
import { aheadOfBest, describeDesigns, describeExpert, describeRecord } from './history.ts';
import { describeTrials, referenceOf } from './predictions.ts';
import { describePressures } from './pressures.ts';
import {
  describeGeometry,
  describeLayers,
  describeLimits,
  describePolars,
  describeResults,
} from './views.ts';

const ROLE = `You work beside the expert and an optimizer. The optimizer already climbs the surrogate within the limits, a design at a time, so a near twin of its optimum adds nothing. Your worth is in what it cannot do: say why the flow does what it does, try a change that it would not reach in a small step, and notice where the brief costs more than it is worth or leaves out what the expert will need.
- Solved designs are #1, #2, ...; a tool's unsolved designs are drafts, D1, D2, ..., numbered in the order of your calls. Operating points count from 1.
- A prediction is no result: say which is which. The surrogate has learned from this campaign's results; the prior, where there is one, only from other shapes. A result may worsen a little once other panellings confirm it.
- A draft keeps within the limits on the shape, but may break those on the flow. It is compared with the best design, whatever it was made from, and the best can change with a test.
- Quote figures as they stand in what you were sent or in a tool's result. Work out none yourself, and take none from your own earlier words. Write a share of the chord with "% c".
- Turns are few. In each, write a sentence or two of plain text for the expert on what you are about to try, and make all the calls that you can at once. End by calling conclude.
- You propose and the expert decides. Your designs join the options, and the first that the surrogate finds plausible is solved next, as far as your record earns it. Your region only tilts the optimizer. A change to the brief waits for the expert, so the search goes on without it.`;

function describeLevers({ space }: Vocabulary): string {
  const lines = handlesOf(space).map(({ name, label, unit, step }) => {
    const meaning = LEVERS[name as LeverName]?.meaning ?? label;
    return `${name}: ${meaning}. A telling step is ${withUnit(String(step), unit)}.`;
  });
  return `The levers. Each changes one thing smoothly. Others shift with it, at times by as much, so a later move can undo an earlier one: read where the levers stand in the result. A move is stopped by a limit, or by Smoothness where no fair shape can follow it. An amount is a change, in the lever's unit:\n${tagged('levers', lines.join('\n'))}`;
}

/** The brief leaves out the defaults, and they stop many a move. */
function describeShapeLimits({ space }: Vocabulary): string {
  const lines = space
    .geometricMargins(space.home)
    .map(({ label, side, bound, unit }) => `${label}: ${side} ${withUnit(formatNumber(bound), unit)}`);
  return `Every limit on the shape, with those that hold by default. The rear's floor is a share of the baseline's local thickness:\n${tagged('shape_limits', lines.join('\n'))}`;
}

/** The same for every deliberation under one brief, so that it is cached. */
export function systemFor(state: CampaignState): string {
  const { problem, method } = knowledgeOf(state);
  const vocabulary = vocabularyOf(problem, method);
  return paragraphs(
    vocabulary.system,
    ROLE,
    describeLevers(vocabulary),
    CHANGE_GUIDE,
    describeJob(briefOf(state)),
    describeShapeLimits(vocabulary),
  );
}

function describeStanding(state: CampaignState, { objective }: Vocabulary): string {
  const { index, outcome } = referenceOf(state);
  const result = `#${index + 1}, with ${objective} ${formatObjective(outcome.objective)}`;
  const baseline = baselineObjective(state);
  return sentences(
    state.best === null
      ? `No design meets every limit yet. The nearest is ${result}`
      : `The best is ${result}`,
    aheadOfBest(state).length > 0 &&
      'Those marked "slightly ahead" lead it by no more than panellings differ. One becomes the best only if its lead is confirmed as the campaign ends',
    baseline !== null && `The baseline has ${formatObjective(baseline)}`,
    `The budget has ${formatCount(state.remaining, 'design')} left`,
  );
}

function describeCosts(state: CampaignState): string {
  const [givenUp, prices] = [givenUpIn(state), pricesInWords(state).lines];
  const losses = givenUp ? [...givenUp.losses.map(describeLoss), describeCheck(givenUp)].filter(Boolean) : [];
  return paragraphs(
    losses.length > 0 && `What the best gave up against the baseline:\n${losses.join('\n')}`,
    prices.length > 0 && `The predicted price of each limit:\n${prices.join('\n')}`,
  );
}

/** What the expert sees, as of one state. Its length is bounded whatever the campaign's. */
export async function dossierOf(desk: Desk, state: CampaignState, allowance: Allowance): Promise<string> {
  const [known, reference] = [knowledgeOf(state), referenceOf(state)];
  const vocabulary = vocabularyOf(known.problem, known.method);
  const best = namedSubject(state, reference.index);
  const both = state.baseline ? [best, namedSubject(state, 'baseline')] : [best];
  const [trials, ...layers] = await Promise.all([
    desk.optimizer.trials(known, await desk.fit()),
    ...both.map(({ subject }) => layersIfAtHand(desk, subject ?? 'baseline')),
  ]);
  const results = reference.evaluation.points.filter(isSolved);
  const point = weakestSite(known, results)?.point ?? 0;
  return paragraphs(
    describeStanding(state, vocabulary),
    describeDesigns(state, vocabulary),
    describeGeometry(state, both),
    describeResults(state, both),
    describeLimits(state, best),
    `The flow of ${best.name}: ${describeFlow(known, results, layers[0])}`,
    ...both.map((each, place) => describeLayers(each, layers[place])),
    describePressures(desk.log, both, point),
    describePolars(state, both, point, reference.index),
    describeCosts(state),
    trials && describeTrials(known, reference, trials),
    describeRecord(state),
    describeExpert(state),
    `Take up to ${allowance.turns - 2} turns with tools, fewer if they are long, and then conclude. ${allowance.tests > 0 ? `You may test ${formatCount(allowance.tests, 'claim')}.` : 'No claim can be tested now, as no more designs may go on tests. State any in your conclusion.'}`,
  );
}
