import { NO_LIFT } from '../flow.ts';
import { OBJECTIVES } from '../measures/objectives.ts';
import type { Output } from '../measures/point.ts';
import { extentOf, type Fault, faultIf, limitFaults, type Path, stepFaults } from './fault.ts';
import { pointLimits } from './limits.ts';
import type { OperatingPoint, Problem } from './schema.ts';

const UNBOUNDED = Number.POSITIVE_INFINITY;

/** With CL given, a limit on L/D is also one on CD, and the two must overlap. */
function liftToDragFaults({ cl, cd = {}, liftToDrag }: OperatingPoint, path: Path): Fault[] {
  if (cl === undefined || !liftToDrag) return [];
  const lift = extentOf(cl);
  const [leastDrag, mostDrag] = [cd.min || Number.MIN_VALUE, cd.max ?? Number.MAX_VALUE];
  const highest = lift.max / (lift.max > 0 ? leastDrag : mostDrag);
  const lowest = lift.min / (lift.min > 0 ? mostDrag : leastDrag);
  const { min = -UNBOUNDED, max = UNBOUNDED } = liftToDrag;
  const message = (wanted: string, reach: string, ratio: number): string =>
    `L/D cannot be ${wanted}: this point's CL and CD limit keep it ${reach} ${Number(ratio.toFixed(2))}. Relax one of them.`;
  return [
    ...faultIf(
      min > highest,
      [...path, 'liftToDrag', 'min'],
      message(`${min} or more`, 'at or below', highest),
    ),
    ...faultIf(
      max < lowest,
      [...path, 'liftToDrag', 'max'],
      message(`${max} or less`, 'at or above', lowest),
    ),
  ];
}

function faultsOfPoint(point: OperatingPoint, path: Path, hinged: boolean): Fault[] {
  const flap = extentOf(point.flap ?? 0);
  return [
    ...(['alpha', 'cl', 'flap'] as const).flatMap((field) => stepFaults(point[field], [...path, field])),
    ...faultIf(point.cd?.max === 0, [...path, 'cd', 'max'], 'No section has zero drag. Raise the CD limit.'),
    ...liftToDragFaults(point, path),
    ...faultIf(
      !hinged && (flap.min !== 0 || flap.max !== 0),
      [...path, 'flap'],
      'A flap angle needs a hinge. Give the shape a flap with a hinge, or remove the angle.',
    ),
    ...faultIf(
      point.reScaling === 'sqrt-cl' && point.cl !== undefined && extentOf(point.cl).min <= 0,
      [...path, 'cl'],
      `${NO_LIFT}. Raise CL, or use a fixed Reynolds number.`,
    ),
  ];
}

function objectiveFaults({ points, objective }: Problem): Fault[] {
  const counted = points.filter(({ weight }) => weight > 0);
  if (counted.length === 0) {
    const message = 'Every point has weight 0, so there is nothing to optimize. Give one a positive weight.';
    return [{ path: ['points', 0, 'weight'], message }];
  }
  const { measure } = OBJECTIVES[objective];
  const needs = 'needs' in measure ? measure.needs : [];
  const isFixed = (output: Output): boolean => counted.every((point) => typeof point[output] === 'number');
  return [
    ...faultIf(
      needs.length > 0 && needs.every(isFixed),
      ['objective'],
      `${measure.symbol} cannot be optimized when every point fixes it. Give ${needs[0] === 'cl' ? 'alpha' : 'cl'} instead, or choose another objective.`,
    ),
    ...faultIf(
      needs.includes('cl') &&
        needs.includes('cd') &&
        counted.every(({ cl }) => cl !== undefined && extentOf(cl).max <= 0),
      ['objective'],
      'With no positive CL, this objective cannot reward low drag. Minimize drag, or raise CL.',
    ),
  ];
}

export function pointFaults(problem: Problem): Fault[] {
  const hinged = problem.shape.flap !== undefined;
  return [
    ...pointLimits(problem).flatMap(limitFaults),
    ...problem.points.flatMap((point, index) => faultsOfPoint(point, ['points', index], hinged)),
    ...faultIf(
      hinged && problem.points.every(({ flap }) => flap === undefined),
      ['shape', 'flap'],
      'The shape has a flap hinge, but no point gives a flap angle. Give one, or remove the hinge.',
    ),
    ...objectiveFaults(problem),
  ];
}
