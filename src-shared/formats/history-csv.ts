import { difference, partition } from 'es-toolkit';
import { firstVerdicts, type Verdict } from '../campaign/history.ts';
import type { Observation } from '../campaign/observation.ts';
import type { CampaignState } from '../campaign/state.ts';
import type { Condition, PointResult } from '../flow.ts';
import { OPTIONAL_OUTPUTS } from '../measures/point.ts';
import { hasBands } from '../problem/operating-points.ts';
import type { Problem } from '../problem/schema.ts';
import { designSpace } from '../problem/space.ts';
import { type Cell, writeCsv } from './csv.ts';
import { sectionColumns, sectionValues } from './section-columns.ts';

/** Not "converged", which in other people's tables means a finished result. */
export const SOLVED_ONCE = 'solved once';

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

/** Columns that came later stand last, so that the others keep their places. */
const LATER_FIELDS = ['reScaling', 'tripTop', 'tripBottom', 'flap', 'hinge'] as const;

/** The whole flow, by field: a result means nothing without it. */
export function flowCells({ given, value, flap, band, alphaOf, ...stream }: Condition): Record<string, Cell> {
  const span = band ?? alphaOf?.band;
  return {
    ...stream,
    ...(!band && !alphaOf && { [given]: value }),
    flap: flap?.angle ?? 0,
    hinge: flap?.hinge,
    ...(span && { band: `mean over ${alphaOf?.given ?? given} ${span.from} to ${span.to}` }),
  };
}

function pointCells(condition: Condition, point: PointResult): Record<string, unknown> {
  return {
    ...flowCells(condition),
    ...point,
    status: point.status === 'converged' ? SOLVED_ONCE : point.status,
  };
}

/**
 * A row for each design: who chose it, its score, its section, and each point's flow and result.
 * All is under the brief in force. Where that or the lock has changed, `then` adds how each design was first judged.
 */
export function historyCsv(
  problem: Problem,
  observations: readonly Observation[],
  then?: Map<number, Verdict>,
): string {
  const space = designSpace(problem);
  const variables = space.variables.map(({ name }) => ({ name, heading: name }));
  const isNew = ({ name }: { name: string }): boolean => !variables.some((each) => each.name === name);
  const [features, digits] = partition(
    sectionColumns(problem).filter(isNew),
    () => space.features.length > 0,
  );
  const pointColumns = [
    POINT_FIELDS,
    LATER_FIELDS,
    difference(OPTIONAL_OUTPUTS, POINT_FIELDS as readonly string[]),
    hasBands(problem) ? ['band'] : [],
  ]
    .flatMap((fields) =>
      problem.points.flatMap((_, point) =>
        fields.map((field) => ({ point, field, name: pointColumn(problem, field, point) })),
      ),
    )
    .filter(isNew);

  const header = [
    ...['design', 'iteration', 'chosenBy', 'source', 'outcome', 'objective'],
    ...[...variables, ...features].map(({ heading }) => heading),
    ...pointColumns.map(({ name }) => name),
    ...digits.map(({ heading }) => heading),
    ...(then ? ['brief', 'outcomeThen', 'objectiveThen'] : []),
  ];
  const rows = observations.map(({ index, iteration, chosenBy, design, evaluation, outcome }) => {
    const values = sectionValues(problem, design);
    const first = then?.get(index);
    const points = space
      .conditions(design)
      .map((condition, point) => pointCells(condition, evaluation.points[point]));
    return [
      ...[index + 1, iteration, chosenBy, evaluation.source, outcome.status, outcome.objective],
      ...[...variables, ...features].map(({ name }) => values[name]),
      ...pointColumns.map(({ point, field }) => points[point][field] as Cell),
      ...digits.map(({ name }) => values[name]),
      ...(first
        ? [first.state.briefs.length, first.observation.outcome.status, first.observation.outcome.objective]
        : []),
    ];
  });
  return writeCsv([header, ...rows]);
}

export function campaignHistoryCsv(state: CampaignState): string {
  return historyCsv(
    state.problem,
    state.observations,
    state.superseded.length > 0 ? firstVerdicts(state) : undefined,
  );
}
