import { range, upperFirst, words } from 'es-toolkit';
import { nameDesign } from '../../src-shared/campaign/design-name.ts';
import { designCount } from '../../src-shared/campaign/designs.ts';
import type { Subject } from '../../src-shared/campaign/events.ts';
import { revisionsOf } from '../../src-shared/campaign/history.ts';
import type { Method } from '../../src-shared/campaign/method.ts';
import { plannedDesigns } from '../../src-shared/campaign/progress.ts';
import { beliefOf } from '../../src-shared/campaign/rounds.ts';
import type { CampaignState, Round } from '../../src-shared/campaign/state.ts';
import { conditionsOf, evaluationOf, subjectPhrase } from '../../src-shared/campaign/subject.ts';
import { describeDecision, describeRegion } from '../../src-shared/campaign/trail.ts';
import { lookUp } from '../../src-shared/evaluation.ts';
import { isSolved, type PointResult } from '../../src-shared/flow.ts';
import { formatCount, formatObjective, NO_VALUE, sentences } from '../../src-shared/format.ts';
import { statedValue } from '../../src-shared/measures/measure.ts';
import { COEFFICIENTS, OUTPUTS } from '../../src-shared/measures/point.ts';
import { describeObjective } from '../../src-shared/problem/objective.ts';
import { pointName } from '../../src-shared/problem/operating-points.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { rowOf } from '../open-campaign/rows.ts';
import type { Divergence } from './divergence.ts';

type Fact = [label: string, read: (state: CampaignState) => string | undefined];
type States = [CampaignState, CampaignState];

export interface Difference {
  label: string;
  /** One for each campaign. */
  cells: string[];
}

function differing(facts: Fact[], states: States): Difference[] {
  return facts
    .map(([label, read]) => ({ label, cells: states.map((state) => read(state) || NO_VALUE) }))
    .filter(({ cells }) => cells[0] !== cells[1]);
}

function describeDesign(state: CampaignState, index: number): string | undefined {
  if (index >= designCount(state)) return undefined;
  const { objective, standing } = rowOf(state, index);
  const { symbol } = describeObjective(state.problem);
  return `${upperFirst(nameDesign(state, index))}: ${objective === null ? standing : `${symbol} ${formatObjective(objective)}`}`;
}

function settingFact(setting: keyof Method): Fact {
  const shown = (value: unknown): string =>
    typeof value === 'object' ? JSON.stringify(value) : String(value ?? NO_VALUE);
  return [upperFirst(words(setting).join(' ').toLowerCase()), ({ method }) => shown(method[setting])];
}

/** What differs in their methods, and in what was decided where they parted. */
export function differentChoices(
  { iteration, sharedDesigns, settings }: Divergence,
  states: States,
): Difference[] {
  const ofRound = (label: string, read: (round: Round, state: CampaignState) => string): Fact => [
    label,
    (state) =>
      iteration && state.rounds[iteration - 1] ? read(state.rounds[iteration - 1], state) : undefined,
  ];
  const facts: Fact[] = [
    ...settings.map(settingFact),
    ['Changes of the brief', (state) => sentences(...revisionsOf(state).flatMap(({ changes }) => changes))],
    ['Budget', (state) => formatCount(plannedDesigns(state), 'design')],
    ofRound('Decision', (round) => upperFirst(describeDecision(round))),
    ofRound('Hypothesis', (round) => beliefOf(round).hypothesis),
    ofRound('Region', (round, { problem }) =>
      upperFirst(describeRegion(designSpace(problem), beliefOf(round).region)),
    ),
    [`Design #${sharedDesigns + 1}`, (state) => describeDesign(state, sharedDesigns)],
  ];
  return differing(facts, states);
}

/** With every digit that a person would type, so that no correction is rounded away. */
function describePoint(point: PointResult): string {
  if (!isSolved(point)) return 'failed';
  const values = COEFFICIENTS.map((name) => statedValue(OUTPUTS[name], point[name], 8));
  return [...values, ...(point.status === 'unconfirmed' ? ['not confirmed'] : [])].join(', ');
}

function differentResult(subject: Subject, states: States): Difference[] {
  const evaluations = states.map((state) => evaluationOf(state, subject));
  if (!evaluations.some(Boolean) || (subject === 'baseline' && !states[0].problem.shape.baseline)) return [];
  const points = states[0].problem.points.map(
    (_, place): Fact => [
      pointName(states[0].problem, place),
      (state) => {
        const results = evaluationOf(state, subject)?.results ?? [];
        const [point] = lookUp(results, [conditionsOf(states[0], subject)[place]]);
        return point ? describePoint(point) : undefined;
      },
    ],
  );
  // Under different briefs, one may have been solved where the other was not.
  const changed = differing(points, states).filter(
    ({ cells }) => !evaluations.every(Boolean) || !cells.includes(NO_VALUE),
  );
  if (changed.length === 0) return [];
  const cells = states.map(({ corrections }, side) => {
    if (!evaluations[side]) return 'No result yet';
    const lines = changed.map(({ label, cells }) => (points.length > 1 ? `${label}: ` : '') + cells[side]);
    const corrected = corrections.some((correction) => correction.subject === subject);
    return lines.join('\n') + (corrected ? ' (corrected)' : '');
  });
  return [{ label: `Result of ${subjectPhrase(subject)}`, cells }];
}

/** The baseline, and the designs that both chose, where their results are not the same. */
export function differentResults({ sharedDesigns }: Divergence, states: States): Difference[] {
  const subjects: Subject[] = ['baseline', ...range(sharedDesigns)];
  return subjects.flatMap((subject) => differentResult(subject, states));
}
