import { OBJECTIVES } from '../measures/objectives.ts';
import { POINT_MEASURES } from '../measures/point.ts';
import { extentOf, type Fault, faultIf, limitFaults, type Path } from './fault.ts';
import { sidesOf } from './limits.ts';
import { isBand } from './operating-points.ts';
import { LIMITED_AT_POINTS, type OperatingPoint, type Problem } from './schema.ts';
import { isScored, type Term, termsOf } from './terms.ts';

function targetFaults({ target, objective }: OperatingPoint, path: Path, hasBaseline: boolean): Fault[] {
  if (!target) return [];
  const stated = LIMITED_AT_POINTS.flatMap((name) => {
    const [measure, wanted] = [POINT_MEASURES[name], target[name]];
    if (wanted === undefined) return [];
    return { path: [...path, name], label: measure.symbol, measure, limit: sidesOf(wanted, measure, true) };
  });
  return [
    ...faultIf(objective !== undefined, path, 'A point has an objective or a target, not both. Remove one.'),
    ...faultIf(stated.length === 0, path, 'The target names no measure. Give one, such as {cd: 0.006}.'),
    ...stated.flatMap((limit) => limitFaults(limit, hasBaseline)),
  ];
}

/** Of terms that share an objective, which is in vain only if it is so at all of them. */
function futilityFaults({ points }: Problem, terms: Term[], path: Path): Fault[] {
  if (terms.length === 0) return [];
  const { needs, symbol } = terms[0].measure;
  const counted = terms.map(({ point }) => points[point]);
  const isFixed = (given: 'alpha' | 'cl'): boolean =>
    needs.every((output) => output === given) &&
    counted.every((point) => typeof point[given] === 'number' || isBand(point[given]));
  return [
    ...faultIf(
      isFixed('alpha') || isFixed('cl'),
      path,
      `${symbol} cannot be optimized when every point fixes it. Give ${needs[0] === 'cl' ? 'alpha' : 'cl'} instead, or choose another objective.`,
    ),
    ...faultIf(
      needs.includes('cl') &&
        needs.includes('cd') &&
        counted.every(({ cl }) => cl !== undefined && extentOf(cl).max <= 0),
      path,
      'With no positive CL, this objective cannot reward low drag. Minimize drag, or raise CL.',
    ),
  ];
}

export function objectiveFaults(problem: Problem): Fault[] {
  const { points, objective, shape } = problem;
  if (points.every(({ weight }) => weight === 0)) {
    const message = 'Every point has weight 0, so there is nothing to optimize. Give one a positive weight.';
    return [{ path: ['points', 0, 'weight'], message }];
  }
  const aimed = termsOf(problem).filter(({ aim }) => typeof aim === 'number');
  const isOwn = ({ point }: Term): boolean => points[point].objective !== undefined;
  return [
    ...points.flatMap((point, index) =>
      targetFaults(point, ['points', index, 'target'], shape.baseline !== undefined),
    ),
    ...futilityFaults(
      problem,
      aimed.filter((term) => !isOwn(term)),
      ['objective'],
    ),
    ...aimed
      .filter(isOwn)
      .flatMap((term) => futilityFaults(problem, [term], ['points', term.point, 'objective'])),
    ...faultIf(
      isScored(problem) && !('needs' in OBJECTIVES[objective].measure),
      ['objective'],
      "An objective of the shape cannot be weighed against the points' own objectives or targets. Make those limits.",
    ),
  ];
}
