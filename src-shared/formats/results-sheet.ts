import { pick, uniq, without } from 'es-toolkit';
import type { Subject } from '../campaign/events.ts';
import { heldPoints } from '../campaign/held.ts';
import { leadersOf } from '../campaign/leaders.ts';
import { nextStep } from '../campaign/progress.ts';
import type { CampaignState } from '../campaign/state.ts';
import { conditionsOf, designOf } from '../campaign/subject.ts';
import { type Condition, isSolved, reynoldsAt } from '../flow.ts';
import { COEFFICIENTS } from '../measures/point.ts';
import { evaluatorOf } from '../problem/evaluators.ts';
import { outputsAsked } from '../problem/needs.ts';
import { designSpace } from '../problem/space.ts';
import { type Cell, writeCsv } from './csv.ts';
import { flowCells, pointColumn } from './history-csv.ts';
import { sectionColumns, sectionValues } from './section-columns.ts';

/** What the campaign cannot go on without. */
export function waitingSubjects(state: CampaignState): Subject[] {
  if (nextStep(state) === 'enter-baseline') return ['baseline'];
  return state.pending.filter(({ known }) => !known).map(({ index }) => index);
}

const LEADERS_OFFERED = 3;

/** What can be measured now: those, a baseline that only the gain needs, and the leaders that lack what a new brief reads. */
export function measurableSubjects(state: CampaignState): Subject[] {
  const { problem, baseline } = state;
  if (!evaluatorOf(problem).byHand) return waitingSubjects(state);
  const leaders = leadersOf(state).flatMap(({ observation, isRuledOut }) =>
    isRuledOut ? [] : observation.index,
  );
  return uniq<Subject>([
    ...waitingSubjects(state),
    ...(problem.shape.baseline && !baseline ? ['baseline' as const] : []),
    ...leaders.slice(0, LEADERS_OFFERED),
  ]);
}

/** A tunnel needs the true Reynolds number. Only where that waits on the measured lift does Re √CL stand. */
function testCells(condition: Condition): Record<string, Cell> {
  if (condition.given === 'alpha') return flowCells(condition);
  const re = Math.round(reynoldsAt(condition, condition.value) ?? condition.re);
  return { ...flowCells(condition), re, reScaling: 'fixed' };
}

/** A form to fill in: a row for each design, with the results that it lacks left empty, its whole flow, and which section it is. */
export function blankSheet(state: CampaignState): string {
  const { problem } = state;
  const space = designSpace(problem);
  const columnsOf = (fields: (string | false | undefined)[]): { point: number; field: string }[] =>
    problem.points.flatMap((_, point) => fields.flatMap((field) => (field ? { point, field } : [])));
  const isScaled = problem.points.some(
    ({ alpha, reScaling }) => alpha !== undefined && reScaling !== 'fixed',
  );
  const pointColumns = [
    ...columnsOf(['re', problem.shape.flap && 'flap', ...COEFFICIENTS]),
    ...problem.points.flatMap((_, point) =>
      without(outputsAsked(problem, point), ...COEFFICIENTS).map((field) => ({ point, field })),
    ),
    ...columnsOf([
      isScaled && 'reScaling',
      'mach',
      'ncrit',
      'tripTop',
      'tripBottom',
      problem.shape.flap && 'hinge',
    ]),
  ];
  const section = sectionColumns(problem);
  const rows = measurableSubjects(state).map((subject): Cell[] => {
    const design = designOf(state, subject);
    const held = heldPoints(state, subject);
    const points = conditionsOf(state, subject).map((condition, point): Record<string, Cell> => {
      const result = held.at(point);
      return {
        ...testCells(condition),
        ...(result && isSolved(result) && pick(result, outputsAsked(problem, point))),
      };
    });
    const values = design ? sectionValues(problem, design) : {};
    return [
      subject === 'baseline' ? subject : subject + 1,
      ...pointColumns.map(({ point, field }) => points[point][field]),
      design ? space.label(design) : space.baseline?.name,
      ...section.map(({ name }) => values[name]),
    ];
  });
  const header = [
    'design',
    ...pointColumns.map(({ point, field }) => pointColumn(problem, field, point)),
    'section',
    ...section.map(({ heading }) => heading),
  ];
  return writeCsv([header, ...rows]);
}
