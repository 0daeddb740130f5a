import { isEqual, pick } from 'es-toolkit';
import { tidy } from '../formats/numbers.ts';
import { evaluatorOf } from '../problem/evaluators.ts';
import { pointLimits } from '../problem/limits.ts';
import type { OperatingPoint, Problem, Sides } from '../problem/schema.ts';
import { withLimit } from '../problem/with-limit.ts';
import type { Loss } from './given-up.ts';

const FLOW = ['re', 'reScaling', 'mach', 'ncrit', 'tripTop', 'tripBottom'] as const;

/** No limit can state how abrupt a stall is. */
export function canKeep({ measure }: Loss): boolean {
  return measure !== 'stallDrop';
}

/** The problem with a point of weight 0 at the flow of a loss, unless it has one there, and that point's place. */
function withPointAt(problem: Problem, { name, condition }: NonNullable<Loss['away']>): [Problem, number] {
  const { points } = problem;
  const { given, value, flap } = condition;
  const added: OperatingPoint = {
    [given]: value,
    ...pick(condition, FLOW),
    ...(flap && { flap: flap.angle }),
    weight: 0,
  };
  const placeOf = (point: OperatingPoint): unknown => [
    pick(point, FLOW),
    point.alpha,
    point.cl,
    point.flap ?? 0,
  ];
  const place = points.findIndex((point) => isEqual(placeOf(point), placeOf(added)));
  if (place >= 0) return [problem, place];
  const isTaken = points.some((point) => point.name === name);
  return [
    { ...problem, points: [...points, { name: isTaken ? `${name} ${points.length + 1}` : name, ...added }] },
    points.length,
  ];
}

/** The problem with a limit that holds designs to what the baseline has. The limit's other side stays. */
export function keeping(problem: Problem, loss: Loss): Problem {
  const { measure, side, away, x } = loss;
  const isElsewhere = away && !away.toStall;
  const [changed, point] = isElsewhere ? withPointAt(problem, away) : [problem, loss.point];
  // The new point has the best's flap and angle, at which the baseline may do worse than it can. So the figure
  // that was found stands in, unless results come from a tunnel or another solver.
  const isFigure = isElsewhere && !away.isAlike && evaluatorOf(problem).repeatable;
  const bound = isFigure ? tidy(loss.baseline, 4) : 'baseline';
  const before: Sides | undefined =
    x === undefined
      ? pointLimits(changed).find(({ path }) => isEqual(path, ['points', point, measure]))?.limit
      : problem.constraints.thicknessAt?.find((station) => station.x === x);
  return withLimit(changed, { ...before, measure, point, x, [side]: bound });
}
