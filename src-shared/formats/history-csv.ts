import type { Observation } from '../campaign/observation.ts';
import { type Condition, isSolved, type PointResult } from '../flow.ts';
import type { Problem } from '../problem/schema.ts';
import { designSpace } from '../problem/space.ts';
import { type Cell, writeCsv } from './csv.ts';
import { tidy } from './numbers.ts';

/** Not "converged", which in other people's tables means a finished result. */
export const SOLVED_ONCE = 'solved once';
const FEATURE_DIGITS = 6;

/** An operating point's column. It is named as that point's variables are, so a free angle has one column. */
export function pointColumn(problem: Problem, field: string, index: number): string {
  return problem.points.length > 1 ? `${field}${index + 1}` : field;
}

const POINT_FIELDS = [
  're',
  'mach',
  'ncrit',
  'alpha',
  'cl',
  'cd',
  'cm',
  'transitionTop',
  'transitionBottom',
  'status',
  'cause',
] as const;

function pointCells(condition: Condition, point: PointResult | undefined): Record<string, Cell> {
  const { re, mach, ncrit, given, value } = condition;
  const status = point && isSolved(point) && point.status === 'converged' ? SOLVED_ONCE : point?.status;
  return { re, mach, ncrit, [given]: value, ...point, status };
}

/** A row for each design: who chose it, its score, its variables and features, and each point's result. */
export function historyCsv(problem: Problem, observations: readonly Observation[]): string {
  const space = designSpace(problem);
  const variables = space.variables.map(({ name }) => name);
  const pointColumns = problem.points
    .flatMap((_, point) =>
      POINT_FIELDS.map((field) => ({ point, field, name: pointColumn(problem, field, point) })),
    )
    .filter(({ name }) => !variables.includes(name));
  const header = [
    ...['design', 'iteration', 'chosenBy', 'source', 'outcome', 'objective'],
    ...variables,
    ...space.features.map(({ name, unit }) => (unit ? `${name} (${unit.replace('°', 'deg')})` : name)),
    ...pointColumns.map(({ name }) => name),
  ];
  const rows = observations.map(({ index, iteration, chosenBy, design, evaluation, outcome }) => {
    const measured = space.measure(design);
    const points = space
      .conditions(design)
      .map((condition, point) => pointCells(condition, evaluation.points[point]));
    return [
      ...[index + 1, iteration, chosenBy, evaluation.source, outcome.status, outcome.objective],
      ...variables.map((name) => design[name]),
      ...space.features.map(({ name }) => tidy(measured[name], FEATURE_DIGITS)),
      ...pointColumns.map(({ point, field }) => points[point][field]),
    ];
  });
  return writeCsv([header, ...rows]);
}
