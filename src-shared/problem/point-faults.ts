import { NO_LIFT } from '../flow.ts';
import { quoted } from '../formats/text.ts';
import { POINT_MEASURES } from '../measures/point.ts';
import { extentOf, type Fault, faultIf, limitFaults, type Path, stepFaults } from './fault.ts';
import { type Interval, pointLimits, sidesOf } from './limits.ts';
import { objectiveFaults } from './objective-faults.ts';
import { leaderOf } from './operating-points.ts';
import type { OperatingPoint, Problem } from './schema.ts';
import { measuresAt } from './terms.ts';

const UNBOUNDED = Number.POSITIVE_INFINITY;

function numbersOf(point: OperatingPoint, name: 'cd' | 'liftToDrag'): Interval {
  const { min, max } = sidesOf(point[name] ?? {}, POINT_MEASURES[name]);
  return { min: min === 'baseline' ? undefined : min, max: max === 'baseline' ? undefined : max };
}

/** With CL given, a limit on L/D is also one on CD, and the two must overlap. */
function liftToDragFaults(point: OperatingPoint, path: Path): Fault[] {
  const [{ cl }, cd, liftToDrag] = [point, numbersOf(point, 'cd'), numbersOf(point, 'liftToDrag')];
  if (cl === undefined) return [];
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
    ...faultIf(
      numbersOf(point, 'cd').max === 0,
      [...path, 'cd', 'max'],
      'No section has zero drag. Raise the CD limit.',
    ),
    ...liftToDragFaults(point, path),
    ...faultIf(
      point.cl !== undefined && (point.resultingCl ?? point.target?.resultingCl) !== undefined,
      [...path, 'resultingCl'],
      'This point gives CL, so CL does not result. Limit resultingAlpha, or give alpha.',
    ),
    ...faultIf(
      point.alpha !== undefined && (point.resultingAlpha ?? point.target?.resultingAlpha) !== undefined,
      [...path, 'resultingAlpha'],
      'This point gives alpha, so alpha does not result. Limit resultingCl, or give cl.',
    ),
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

function leaderFaults(problem: Problem, index: number): Fault[] {
  const { alphaOf } = problem.points[index];
  if (alphaOf === undefined) return [];
  const path = ['points', index, 'alphaOf'];
  const names = problem.points.flatMap(({ name, alphaOf }) => (name && alphaOf === undefined ? name : []));
  const leader = problem.points[leaderOf(problem, index)];
  if (!leader) {
    const cure = names.length > 0 ? `Give one of ${names.map(quoted).join(', ')}` : 'Give that point a name';
    return [{ path, message: `No point with its own alpha or cl is named ${quoted(alphaOf)}. ${cure}.` }];
  }
  const namesakes = names.filter((name) => name === leader.name).length;
  return faultIf(
    namesakes > 1,
    path,
    `${namesakes} points are named ${quoted(alphaOf)}. Rename all but one.`,
  );
}

export function pointFaults(problem: Problem): Fault[] {
  const { shape, points } = problem;
  const hinged = shape.flap !== undefined;
  const atHinge = points.findIndex((_, point) =>
    measuresAt(problem, point).includes(POINT_MEASURES.hingeMoment),
  );
  return [
    ...pointLimits(problem).flatMap((limit) => limitFaults(limit, shape.baseline !== undefined)),
    ...points.flatMap((point, index) => [
      ...faultsOfPoint(point, ['points', index], hinged),
      ...leaderFaults(problem, index),
    ]),
    ...faultIf(
      hinged && atHinge < 0 && points.every(({ flap }) => flap === undefined),
      ['shape', 'flap'],
      'The shape has a flap hinge, but no point gives a flap angle. Give one, or remove the hinge.',
    ),
    ...faultIf(
      !hinged && atHinge >= 0,
      ['points', atHinge],
      'A hinge moment needs a hinge. Give the shape a flap with one.',
    ),
    ...objectiveFaults(problem),
  ];
}
