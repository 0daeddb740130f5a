import { uniqWith } from 'es-toolkit';
import type { Candidate } from '../../../src-shared/campaign/forecast.ts';
import { usesPrior } from '../../../src-shared/campaign/method.ts';
import { bestOrNearest } from '../../../src-shared/campaign/nearest.ts';
import type { Knowledge, Observation } from '../../../src-shared/campaign/observation.ts';
import { knowledgeOf } from '../../../src-shared/campaign/rounds.ts';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import {
  type Gauge,
  isProportional,
  isSameGauge,
  readGauge,
  sitesOf,
} from '../../../src-shared/claims/effect.ts';
import { aimsOf, shiftOf, standingsOf, type Trials } from '../../../src-shared/claims/trial.ts';
import { gaugeName, gaugeValue } from '../../../src-shared/claims/words.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { isSolved } from '../../../src-shared/flow.ts';
import { formatChange, formatNumber, formatObjective, formatPercent } from '../../../src-shared/format.ts';
import { coefficientsOf } from '../../../src-shared/measures/prediction.ts';
import type { Design } from '../../../src-shared/problem/design.ts';
import { describeObjective, direction } from '../../../src-shared/problem/objective.ts';
import { paragraphs } from '../../advisor/question.ts';
import { predictDesign } from '../../optimizer/sketch.ts';
import type { Desk } from './desk.ts';
import { table } from './views.ts';

/** Of each kind of gauge, so that a prompt stays short whatever the number of points. */
const MOST_GAUGES = 6;

/** The best design, or else the nearest to the limits: what every draft is compared with. */
export function referenceOf(state: CampaignState): Observation {
  const reference = bestOrNearest(state);
  if (!reference) throw new UserError('No design has a result to compare with yet.', 'conflict');
  return reference;
}

/** What the objective is made of, and then the limits on the flow, the tightest first. */
function gaugesOf(known: Knowledge, { evaluation }: Observation): Gauge[] {
  const limits = standingsOf(known, evaluation.points.filter(isSolved)).toSorted(
    (one, other) => one.room - other.room,
  );
  const lists = [aimsOf(known.problem), limits].map((list) =>
    list.slice(0, MOST_GAUGES).map(({ gauge }) => gauge),
  );
  return uniqWith(lists.flat(), isSameGauge);
}

function changeIn(gauge: Gauge, change: number, before: number): string {
  if (isProportional(gauge)) return formatChange(change / Math.abs(before));
  return `${change > 0 ? '+' : ''}${gaugeValue(gauge, change)}`;
}

export function describeTrials(known: Knowledge, reference: Observation, { from, trials }: Trials): string {
  const gauges: Gauge[] = [{ measure: 'objective' }, ...gaugesOf(known, reference)];
  const rows = trials.map((trial) => {
    const changes = gauges.map((gauge) => {
      const shift = shiftOf(trial, gauge);
      return shift ? changeIn(gauge, shift.change, shift.before) : '-';
    });
    return [trial.lever, trial.amount, ...(trial.blockedBy ? [`barred by: ${trial.blockedBy}`] : changes)];
  });
  const header = ['lever', 'amount', ...gauges.map((gauge) => gaugeName(known.problem, gauge))];
  return table(`Predicted change from moving one lever of #${from + 1}`, header, rows);
}

/** Such as "CD 0.00712 ± 0.0001, 1.2 % better than #9". */
export function describeForecast(state: CampaignState, { surrogate: { mean, sd } }: Candidate): string {
  const { problem } = state;
  const { index, outcome } = referenceOf(state);
  const gain =
    (direction(problem) * (mean - Number(outcome.objective))) / Math.abs(Number(outcome.objective));
  return `${describeObjective(problem).symbol} ${formatObjective(mean)} ± ${formatNumber(sd, 2)}, ${formatPercent(Math.abs(gain), 1)} ${gain > 0 ? 'better' : 'worse'} than #${index + 1}`;
}

/** The prior predicts both designs, so that its bias cancels. */
function describeShifts(state: CampaignState, design: Design): string {
  const [known, reference] = [knowledgeOf(state), referenceOf(state)];
  const { problem } = known;
  const predicted = [reference.design, design].map((each) =>
    predictDesign(problem, each).points.map((prediction) => coefficientsOf(prediction)),
  );
  const transitions = sitesOf(problem)
    .flatMap((site) =>
      (['transitionTop', 'transitionBottom'] as const).map((measure) => ({ measure, ...site })),
    )
    .slice(0, MOST_GAUGES);
  const rows = uniqWith([...gaugesOf(known, reference), ...transitions], isSameGauge).flatMap((gauge) => {
    const solved = readGauge(known, gauge, reference.design, reference.evaluation.points.filter(isSolved));
    const [before, after] = predicted.map((points) => readGauge(known, gauge, design, points));
    if (!Number.isFinite(solved + before + after)) return [];
    return [[gaugeName(problem, gauge), gaugeValue(gauge, solved), changeIn(gauge, after - before, before)]];
  });
  return table(
    'At some of the samples, by the prior alone',
    ['measure', `#${reference.index + 1}, solved`, 'predicted change'],
    rows,
  );
}

/** What the surrogate says of an unsolved design: in a phrase, and in full. */
export async function predictionOf(desk: Desk, design: Design): Promise<{ phrase: string; full: string }> {
  const fit = await desk.fit();
  const { state } = desk.log;
  const [forecast] = await desk.optimizer.forecast(knowledgeOf(state), fit, [design]);
  const phrase = describeForecast(state, forecast);
  const full = paragraphs(
    `Predicted: ${phrase}. Its chance to solve and to meet the limits on the flow is ${formatPercent(forecast.feasibility)}.`,
    usesPrior(state.method) && describeShifts(state, design),
  );
  return { phrase, full };
}
