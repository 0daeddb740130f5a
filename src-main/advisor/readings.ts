import { compact, uniq } from 'es-toolkit';
import { measureShape, thicknessAt } from '../../src-shared/airfoil/features.ts';
import type { Surfaces } from '../../src-shared/airfoil/section.ts';
import { bestOf } from '../../src-shared/campaign/best.ts';
import type { Knowledge, Observation } from '../../src-shared/campaign/observation.ts';
import { isSolved, type PointResult } from '../../src-shared/flow.ts';
import { formatNumber } from '../../src-shared/format.ts';
import { namesOf } from '../../src-shared/measures/measure.ts';
import { POINT_MEASURES } from '../../src-shared/measures/point.ts';
import { SHAPE_MEASURES } from '../../src-shared/measures/shape.ts';
import { LIMIT_SIDES } from '../../src-shared/problem/limit-place.ts';
import { pointName } from '../../src-shared/problem/operating-points.ts';
import { extremeOf } from '../../src-shared/problem/point-bounds.ts';
import { LIMITED_AT_POINTS } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { tagged } from './question.ts';

const MOST_DESIGNS = 4;
const STATIONS = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];

function ofShape(surfaces: Surfaces): string {
  const shape = { surfaces, features: measureShape(surfaces) };
  return [
    ...namesOf(SHAPE_MEASURES).map((name) => `${name} ${formatNumber(SHAPE_MEASURES[name].read(shape))}`),
    ...STATIONS.map((x) => `thicknessAt ${x}: ${formatNumber(thicknessAt(surfaces, x))}`),
  ].join(', ');
}

function ofFlow(result: PointResult): string {
  if (!isSolved(result)) return 'no result';
  return LIMITED_AT_POINTS.flatMap((name) => {
    const extremes = LIMIT_SIDES.map((side) => extremeOf(POINT_MEASURES[name], result, side));
    if (!extremes.every(Number.isFinite)) return [];
    return `${name} ${[...new Set(extremes.map((value) => formatNumber(value)))].join(' to ')}`;
  }).join(', ');
}

/** All that a limit could be set on, as the baseline, the best and a few `others` have it, and in a limit's own units. */
export function describeReadings(known: Knowledge, others: Observation[] = []): string {
  const { problem } = known;
  const space = designSpace(problem);
  const designs = uniq(compact([bestOf(known), ...others])).slice(0, MOST_DESIGNS);
  const lines = (name: string, surfaces: Surfaces, points: PointResult[]): string[] => [
    `${name}: ${ofShape(surfaces)}`,
    ...points.map((result, place) => `${name} at ${pointName(problem, place)}: ${ofFlow(result)}`),
  ];
  const readings = tagged(
    'readings',
    [
      ...(space.baseline ? lines('baseline', space.baseline.surfaces, known.baseline ?? []) : []),
      ...designs.flatMap(({ index, design, evaluation }) =>
        lines(
          index === known.best ? `best (#${index + 1})` : `#${index + 1}`,
          space.surfaces(design),
          evaluation.points,
        ),
      ),
    ].join('\n'),
  );
  return `These readings give lengths as fractions of the chord, as a limit takes them. The observations and regions give them in per cent.\n${readings}`;
}
