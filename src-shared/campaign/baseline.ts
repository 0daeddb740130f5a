import { uniq } from 'es-toolkit';
import type { Evaluation } from '../evaluation.ts';
import { formatList, formatObjective, formatPercent, inSentence } from '../format.ts';
import { assess } from '../problem/assess.ts';
import { evaluatorOf } from '../problem/evaluators.ts';
import { statedLimitsBroken } from '../problem/geometric-limits.ts';
import { constraintsOf } from '../problem/limits.ts';
import { describeObjective, direction, hasOnlyTargets } from '../problem/objective.ts';
import { pointName } from '../problem/operating-points.ts';
import { designSpace } from '../problem/space.ts';
import { isScored } from '../problem/terms.ts';
import { baselineObjective, bestOf } from './best.ts';
import { problemInForce } from './lock.ts';
import type { CampaignState } from './state.ts';

/** About the last digit of XFOIL's drag. A smaller gain is no gain. */
const LEAST_GAIN = 0.002;

export interface Comparison {
  /** Null where the baseline has no confirmed result. */
  baseline: number | null;
  /** The best design's gain, as a share of the baseline's objective; negative for a loss. */
  gain: number | null;
  beaten: boolean | null;
  /** One or two whole sentences. */
  words: string;
}

function whyNoFigure({ baseline, problem }: CampaignState): string {
  if (!baseline) return `The baseline is not ${evaluatorOf(problem).byHand ? 'measured' : 'solved'}`;
  const missed = baseline.points.flatMap(({ status }, point) =>
    status === 'confirmed' ? [] : pointName(problem, point),
  );
  return `The baseline has no confirmed result at ${formatList(missed)}`;
}

function limitsBroken(state: CampaignState, { points }: Evaluation): string[] {
  const problem = problemInForce(state);
  const { baseline } = designSpace(problem);
  const outcome = assess(problem, null, points, points);
  return uniq([
    ...(baseline ? statedLimitsBroken(constraintsOf(problem), baseline) : []),
    ...('margins' in outcome ? outcome.margins.flatMap(({ label, slack }) => (slack < 0 ? label : [])) : []),
  ]).map(inSentence);
}

/** How the best design stands against the baseline, as every screen, report and command says it. */
export function againstBaseline(state: CampaignState): Comparison | null {
  const { problem, baseline: evaluation } = state;
  if (!problem.shape.baseline) return null;
  const baseline = baselineObjective(state);
  if (!evaluation || baseline === null)
    return { baseline, gain: null, beaten: null, words: `${whyNoFigure(state)}, so no gain is known.` };

  const broken = limitsBroken(state, evaluation);
  if (hasOnlyTargets(problem) && baseline === 1 && broken.length === 0)
    return {
      baseline,
      gain: null,
      beaten: false,
      words: 'The baseline already meets every target and limit, so a design has nothing to gain.',
    };

  const figure = `${describeObjective(problem).symbol} ${formatObjective(baseline)}`;
  const caveat =
    broken.length > 0
      ? ` The baseline itself breaks the limit${broken.length > 1 ? 's' : ''} on ${formatList(broken)}.`
      : '';
  const best = bestOf(state)?.outcome.objective ?? null;
  if (best === null)
    return { baseline, gain: null, beaten: false, words: `The baseline has ${figure}.${caveat}` };

  const gain = baseline === 0 ? null : (direction(problem) * (best - baseline)) / Math.abs(baseline);
  const lead = gain ?? direction(problem) * best;
  const beaten = lead > LEAST_GAIN;
  const by = gain === null ? '' : `${formatPercent(Math.abs(gain), 1)} `;
  const words = beaten
    ? `The best${isScored(problem) ? "'s score" : ''} is ${by}better than the baseline, which has ${figure}.`
    : `Nothing${caveat ? ' within the limits' : ''} beat the baseline, which has ${figure}: the best is ${lead < -LEAST_GAIN ? `${by}worse` : 'level with it'}.`;
  return { baseline, gain, beaten, words: words + caveat };
}
