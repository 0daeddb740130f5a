import { omit, upperFirst } from 'es-toolkit';
import { againstBaseline } from '../../src-shared/campaign/baseline.ts';
import { bestOf } from '../../src-shared/campaign/best.ts';
import { nameResult } from '../../src-shared/campaign/design-name.ts';
import { revisionsOf } from '../../src-shared/campaign/history.ts';
import {
  bestOrNearest,
  brokenLimits,
  describeNearest,
  nearestOf,
  relaxedBound,
} from '../../src-shared/campaign/nearest.ts';
import type { Observation } from '../../src-shared/campaign/observation.ts';
import { plannedDesigns, restingStatus } from '../../src-shared/campaign/progress.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { describeLock } from '../../src-shared/campaign/trail.ts';
import { isSolved } from '../../src-shared/flow.ts';
import {
  formatAxisValue,
  formatCost,
  formatCount,
  formatNumber,
  formatObjective,
  sentences,
  withUnit,
} from '../../src-shared/format.ts';
import { givenUpIn, type Loss } from '../../src-shared/given-up/given-up.ts';
import { describeCheck, describeLoss, notChecked } from '../../src-shared/given-up/words.ts';
import { type Price, pricesIn } from '../../src-shared/prices/price.ts';
import { describePrice, pricesInWords } from '../../src-shared/prices/words.ts';
import type { Margin } from '../../src-shared/problem/design.ts';
import { sourceOf } from '../../src-shared/problem/evaluators.ts';
import { measuresShown } from '../../src-shared/problem/needs.ts';
import { describeObjective } from '../../src-shared/problem/objective.ts';
import { pointName } from '../../src-shared/problem/operating-points.ts';
import { cellOf, noteOnBands } from '../../src-shared/problem/point-columns.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { describeTargets, targetMargins } from '../../src-shared/problem/targets.ts';

function baselineJson(state: CampaignState): object | null {
  const comparison = againstBaseline(state);
  if (!comparison) return null;
  const { baseline: objective, gain, beaten } = comparison;
  return {
    objective,
    points: state.baseline?.points ?? null,
    settings: state.baselineSettings,
    gain,
    beaten,
  };
}

function designJson({ index, design, outcome, evaluation }: Observation): object {
  return { number: index + 1, design, objective: outcome.objective, points: evaluation.points };
}

function relaxationJson(margin: Margin): object {
  const { label, unit, side, bound } = margin;
  return { limit: label, unit, side, from: bound, to: relaxedBound(margin) };
}

function lossJson(loss: Loss): object {
  const { measure, baseline, best, point, x, away } = loss;
  const flow = away && (away.toStall ? omit(away.condition, ['given', 'value']) : away.condition);
  return {
    measure,
    baseline,
    best,
    point: point === undefined ? undefined : point + 1,
    x,
    flow,
    words: describeLoss(loss),
  };
}

function givenUpJson(state: CampaignState): object {
  const givenUp = givenUpIn(state);
  return { givenUp: givenUp?.losses.map(lossJson) ?? [], notChecked: givenUp ? notChecked(givenUp) : [] };
}

function givenUpInWords(state: CampaignState): string[] {
  const givenUp = givenUpIn(state);
  if (!givenUp) return [];
  const losses = givenUp.losses.map((loss) => `  ${describeLoss(loss)}`);
  return [
    ...(losses.length > 0 ? ['What it gave up against the baseline:', ...losses] : []),
    describeCheck(givenUp),
  ];
}

function priceJson({ problem }: CampaignState, price: Price): object {
  const { measure, point, x, locked, from, to, gain } = price;
  const at = { point: point === undefined ? undefined : point + 1, x };
  return { measure, ...at, locked, from, to, gain, predicted: true, words: describePrice(problem, price) };
}

function pricesAsLines(state: CampaignState): (string | null)[] {
  const { lines, note } = pricesInWords(state);
  return lines.length > 0
    ? ['What each limit costs, as predicted:', ...lines.map((line) => `  ${line}`)]
    : [note];
}

/** What `run`, `resume` and `replay` print with --json. */
export function outcomeJson(campaign: string, state: CampaignState): object {
  const [best, nearest] = [bestOf(state), nearestOf(state)];
  const { calls, inputTokens, outputTokens, cost } = state.usage;
  return {
    campaign,
    name: state.name,
    status: restingStatus(state),
    pause: state.pause,
    method: state.method,
    best: best && designJson(best),
    nearest: nearest && { ...designJson(nearest), relax: brokenLimits(state, nearest).map(relaxationJson) },
    baseline: baselineJson(state),
    ...givenUpJson(state),
    prices: pricesIn(state)?.map((price) => priceJson(state, price)) ?? null,
    evaluations: state.observations.length,
    solverRuns: state.solverRuns,
    lookedUp: isLookedUp(state),
    llm: { calls, inputTokens, outputTokens, cost },
    history: state.observations.map(({ index, iteration, design, chosenBy, outcome }) => ({
      number: index + 1,
      iteration,
      design,
      chosenBy,
      status: outcome.status,
      objective: outcome.objective,
    })),
    briefChanges: revisionsOf(state).map(({ firstDesign, changes }) => ({
      afterDesign: firstDesign,
      changes,
    })),
    lock: state.lock,
    waiting: state.pending.map(({ index, design }) => ({ number: index + 1, design })),
  };
}

function isLookedUp({ observations }: CampaignState): boolean {
  return observations.some(({ evaluation }) => sourceOf(evaluation).lookedUp);
}

function objectiveInWords({ problem }: CampaignState, { outcome }: Observation): string {
  return `${describeObjective(problem).symbol} ${formatObjective(outcome.objective)}`;
}

export function bestInWords(state: CampaignState): string {
  const best = bestOf(state);
  if (!best) return 'no feasible design yet';
  return `best ${objectiveInWords(state, best)}`;
}

/** Such as "CM at Cruise is -0.05, and must be at least 0.05". */
export function brokenInWords(state: CampaignState, observation: Observation): string {
  return brokenLimits(state, observation)
    .map(({ label, unit, value, side, bound }) => {
      const shown = (number: number): string => withUnit(formatNumber(number), unit);
      return `${label} is ${shown(value)}, and must be at ${side === 'min' ? 'least' : 'most'} ${shown(bound)}`;
    })
    .join('; ');
}

function pointsInWords({ problem }: CampaignState, { evaluation }: Observation): string[] {
  return evaluation.points.filter(isSolved).map((point, place) => {
    const values = measuresShown(problem).map(
      (measure) =>
        `${measure.symbol} ${withUnit(cellOf(measure, point), measure.unit).replaceAll('\u00a0', ' ')}`,
    );
    return `  ${upperFirst(pointName(problem, place))}: ${values.join(', ')}`;
  });
}

export function outcomeInWords(campaign: string, state: CampaignState): string {
  const { usage, observations } = state;
  const space = designSpace(state.problem);
  const best = bestOrNearest(state);
  const targets =
    best && targetMargins(state.problem, best.evaluation.points, state.baseline?.points ?? null);
  const comparison = againstBaseline(state);
  const measured = best && space.measure(best.design);
  const designs = `${observations.length} of ${formatCount(plannedDesigns(state), 'design')}`;
  const source = isLookedUp(state)
    ? 'looked up in the bundled pool, not solved here'
    : formatCount(state.solverRuns, 'solver run');
  return [
    `${state.name} (${campaign}): ${restingStatus(state)}, ${designs}, ${source}`,
    state.best === null && sentences('No feasible design yet', describeNearest(state)),
    best &&
      `#${best.index + 1} ${nameResult(state, best.design)}: ${state.best === null ? objectiveInWords(state, best) : bestInWords(state)}`,
    ...(measured
      ? space.designerAxes.map((axis) => `  ${axis.label}: ${formatAxisValue(axis, measured[axis.name])}`)
      : []),
    ...(best ? pointsInWords(state, best) : []),
    best && noteOnBands(state.problem),
    targets && describeTargets(targets),
    describeLock(state),
    comparison?.words,
    ...givenUpInWords(state),
    ...pricesAsLines(state),
    ...(state.priorVersions.length > 1
      ? [`The prior changed during this campaign: ${state.priorVersions.join(', then ')}.`]
      : []),
    ...(usage.calls > 0
      ? [
          `Claude: ${formatCount(usage.calls, 'call')}, ${formatCount(usage.inputTokens)} tokens in, ` +
            `${formatCount(usage.outputTokens)} out, about ${formatCost(usage.cost)}`,
        ]
      : []),
  ]
    .filter(Boolean)
    .join('\n');
}
