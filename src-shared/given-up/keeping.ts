import { isEqual, pick } from 'es-toolkit';
import type { Condition } from '../flow.ts';
import { tidy } from '../formats/numbers.ts';
import { evaluatorOf } from '../problem/evaluators.ts';
import { pointLimits } from '../problem/limits.ts';
import type { OperatingPoint, Problem, Sides } from '../problem/schema.ts';
import { withLimit } from '../problem/with-limit.ts';
import type { Loss } from './given-up.ts';
import { placeOf } from './probes.ts';

const FLOW = ['re', 'reScaling', 'mach', 'ncrit', 'tripTop', 'tripBottom'] as const;

/** No limit can state how abrupt a stall is. */
export function canKeep({ measure }: Loss): boolean {
  return measure !== 'stallDrop';
}

/**
 * The problem with a point of weight 0 at a condition, unless it has one there, and that point's place.
 * One that takes another's angle brings that other along, so that each section keeps its own angle.
 */
function withPointAt(stated: Problem, name: string, condition: Condition): [Problem, number] {
  const { given, value, flap, alphaOf } = condition;
  const [problem, leader] = alphaOf ? withPointAt(stated, placeOf(alphaOf), alphaOf) : [stated, null];
  const points = problem.points.map((point, place) =>
    place === leader && alphaOf ? { ...point, name: point.name ?? placeOf(alphaOf) } : point,
  );
  const added: OperatingPoint = {
    ...(leader === null ? { [given]: value } : { alphaOf: points[leader].name }),
    ...pick(condition, FLOW),
    ...(flap && { flap: flap.angle }),
    weight: 0,
  };
  const flowAt = (point: OperatingPoint): unknown => [
    pick(point, FLOW),
    point.alpha,
    point.alphaOf,
    point.cl,
    point.flap ?? 0,
  ];
  const place = points.findIndex((point) => isEqual(flowAt(point), flowAt(added)));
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
  const [changed, point] = isElsewhere
    ? withPointAt(problem, away.name, away.condition)
    : [problem, loss.point];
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
