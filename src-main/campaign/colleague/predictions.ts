import { minBy, uniqWith } from 'es-toolkit';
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
  resolutionOf,
  sitesOf,
} from '../../../src-shared/claims/effect.ts';
import { aimsOf, shiftOf, standingsOf, type Trials } from '../../../src-shared/claims/trial.ts';
import { gaugeName, gaugeValue } from '../../../src-shared/claims/words.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { isSolved } from '../../../src-shared/flow.ts';
import {
  formatChange,
  formatNumber,
  formatObjective,
  formatPercent,
  sentences,
} from '../../../src-shared/format.ts';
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
  const lead = direction(problem) * (mean - Number(outcome.objective));
  const share = formatPercent(Math.abs(lead / Number(outcome.objective)), 1);
  return `${describeObjective(problem).symbol} ${formatObjective(mean)} ± ${formatNumber(sd, 2)}, ${share} ${lead > 0 ? 'better' : 'worse'} than #${index + 1}${Math.abs(lead) < sd ? ', which is within its doubt' : ''}`;
}

/** What a gauge reads on the reference, and on a draft. */
type Compare = (gauge: Gauge) => { before: number; change: number };

/** The prior predicts both designs, so that its bias cancels. */
function byPrior(state: CampaignState, design: Design): Compare {
  const known = knowledgeOf(state);
  const [ofReference, ofDraft] = [referenceOf(state).design, design].map((each) => {
    const points = predictDesign(known.problem, each).points.map((prediction) => coefficientsOf(prediction));
    return (gauge: Gauge): number => readGauge(known, gauge, each, points);
  });
  return (gauge) => ({ before: ofReference(gauge), change: ofDraft(gauge) - ofReference(gauge) });
}

function describeShifts(state: CampaignState, compare: Compare): string {
  const [known, reference] = [knowledgeOf(state), referenceOf(state)];
  const { problem } = known;
  const transitions = sitesOf(problem)
    .flatMap((site) =>
      (['transitionTop', 'transitionBottom'] as const).map((measure) => ({ measure, ...site })),
    )
    .slice(0, MOST_GAUGES);
  const rows = uniqWith([...gaugesOf(known, reference), ...transitions], isSameGauge).flatMap((gauge) => {
    const solved = readGauge(known, gauge, reference.design, reference.evaluation.points.filter(isSolved));
    const { before, change } = compare(gauge);
    if (!Number.isFinite(solved + change)) return [];
    return [[gaugeName(problem, gauge), gaugeValue(gauge, solved), changeIn(gauge, change, before)]];
  });
  return table(
    'At some of the samples, by the prior alone',
    ['measure', `#${reference.index + 1}, solved`, 'predicted change'],
    rows,
  );
}

/** The table of shifts is the prior's, and may then point the other way. */
function describeDissent(state: CampaignState, { surrogate }: Candidate, compare: Compare): string | false {
  const { before, change } = compare({ measure: 'objective' });
  const isOpposed = change * (surrogate.mean - Number(referenceOf(state).outcome.objective)) < 0;
  return (
    isOpposed &&
    `The prior alone disagrees: it has the objective change by ${formatChange(change / Math.abs(before))}. The surrogate has corrected it by this campaign's results, and only a solve can tell which is right`
  );
}

/** Without the prior, it is the limit that the reference comes nearest to. */
function describeRisk(state: CampaignState, compare: Compare | null): string | undefined {
  const [known, { index, evaluation }] = [knowledgeOf(state), referenceOf(state)];
  const risks = standingsOf(known, evaluation.points.filter(isSolved)).map(({ room, ...standing }) => {
    const { gauge, bound, value } = standing;
    const change = compare?.(gauge).change ?? 0;
    const gained = (bound.side === 'min' ? change : -change) / resolutionOf(gauge, value);
    return { ...standing, after: value + change, room: room + gained };
  });
  const risk = minBy(
    risks.filter(({ room }) => Number.isFinite(room)),
    ({ room }) => room,
  );
  if (!risk) return undefined;
  const { gauge, bound, value, after, room } = risk;
  const fate = compare
    ? `, and the prior gives this draft ${gaugeValue(gauge, after)}${room < 0 ? ', which breaks it' : ''}`
    : '';
  return `The limit most at risk is ${gaugeName(known.problem, gauge)}, ${bound.side} ${gaugeValue(gauge, bound.bound)}: #${index + 1} has ${gaugeValue(gauge, value)}${fate}`;
}

/** What the surrogate says of an unsolved design: in a phrase, and in full. */
export async function predictionOf(desk: Desk, design: Design): Promise<{ phrase: string; full: string }> {
  const fit = await desk.fit();
  const { state } = desk.log;
  const [forecast] = await desk.optimizer.forecast(knowledgeOf(state), fit, [design]);
  const phrase = describeForecast(state, forecast);
  const compare = usesPrior(state.method) ? byPrior(state, design) : null;
  const full = paragraphs(
    sentences(
      `Predicted: ${phrase}`,
      compare && describeDissent(state, forecast, compare),
      `Its chance to solve and to meet the limits on the flow is ${formatPercent(forecast.feasibility)}`,
      describeRisk(state, compare),
    ),
    compare && describeShifts(state, compare),
  );
  return { phrase, full };
}
