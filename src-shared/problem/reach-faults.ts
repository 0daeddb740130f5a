import { inSentence } from '../format.ts';
import { tidy } from '../formats/numbers.ts';
import type { ShapeMeasure } from '../measures/shape.ts';
import { familyOf } from './families.ts';
import type { Family, Values } from './family.ts';
import type { Fault, Path } from './fault.ts';
import { geometricLimits, statedCounts } from './geometric-limits.ts';
import { type Constraints, constraintsOf, type Interval, type StatedLimit, shapeLimits } from './limits.ts';
import { nearestMiss, safeShape } from './repair.ts';
import type { Problem } from './schema.ts';

type ShapeLimit = StatedLimit<ShapeMeasure, Interval>;

/** One change to the limits after which some shape meets them. */
interface Remedy {
  path: Path;
  advice: string;
}

/** In a measure's tolerances. */
const ROOMS = [0, 1, 4, 16, 64];

function canMeet(family: Family, constraints: Constraints): boolean {
  return safeShape(family, geometricLimits(constraints, family)) !== undefined;
}

function withLimit(constraints: Constraints, { path }: ShapeLimit, limit: Interval | undefined): Constraints {
  const [, name, place] = path;
  if (place === undefined) return { ...constraints, [name]: limit };
  const thicknessAt = constraints.thicknessAt?.map((own, i) => (i === place ? { x: own.x, ...limit } : own));
  return { ...constraints, thicknessAt };
}

/** How far one limit must give way, if that is enough for the others to hold. */
function relaxing(family: Family, constraints: Constraints, stated: ShapeLimit): Remedy[] {
  const others = geometricLimits(withLimit(constraints, stated, undefined), family);
  const safe = safeShape(family, others);
  if (!safe) return [];
  const { path, label, measure, limit } = stated;
  const { min = -Infinity, max = Infinity } = limit;
  const { factor = 1, decimals, leastScale, tolerance } = measure;
  const read = (values: Values): number => {
    const surfaces = family.surfaces(values);
    return measure.read({ surfaces, features: family.measures(values, surfaces) });
  };
  const miss = (values: Values): number =>
    (factor * Math.max(0, min - read(values), read(values) - max)) / leastScale;
  const reached = read(nearestMiss(family, others, safe, miss));

  const [side, way] = min - reached > reached - max ? (['min', -1] as const) : (['max', 1] as const);
  const digit = 10 ** -decimals / factor;
  // The very edge of what can be reached may not be found again, so the advice is tried first.
  const enough = ROOMS.map((room) =>
    tidy(way * digit * Math.ceil((way * reached + (room * tolerance) / factor) / digit - 1e-6)),
  ).find((value) => canMeet(family, withLimit(constraints, stated, { ...limit, [side]: value })));
  if (enough === undefined) return [];
  return [{ path, advice: `relax the ${side} of the ${inSentence(label)} to ${enough}` }];
}

function remedies(family: Family, constraints: Constraints): Remedy[] {
  const ofCounts = statedCounts(constraints).flatMap(({ name, side, most }): Remedy[] => {
    const relaxed = { ...constraints, [name]: { ...constraints[name], [side]: most + 1 } };
    const advice = `relax the ${name} of the ${side} surface to ${most + 1}`;
    return canMeet(family, relaxed) ? [{ path: ['constraints', name, side], advice }] : [];
  });
  const unbuildable = constraints.buildable && canMeet(family, { ...constraints, buildable: false });
  return [
    ...shapeLimits(constraints).flatMap((stated) => relaxing(family, constraints, stated)),
    ...ofCounts,
    ...(unbuildable ? [{ path: ['constraints', 'buildable'], advice: 'turn buildable off' }] : []),
  ];
}

/** Where no shape within the bounds meets the geometric limits, says which to relax and by how much. */
export function reachFaults(problem: Problem): Fault[] {
  const [family, constraints] = [familyOf(problem), constraintsOf(problem)];
  if (canMeet(family, constraints)) return [];
  const widening = family.freeForm ? "raise or remove the shape's freedom" : "widen the shape's ranges";
  const fault = (path: Path, what: string, advice: string[]): Fault => {
    const options = family.confined ? [...advice, widening] : advice;
    return { path, message: `No shape within the bounds meets ${what}. To go on, ${options.join(', or ')}.` };
  };

  const found = remedies(family, constraints);
  const advice = found.map((remedy) => remedy.advice);
  if (found.length === 1) return [fault(found[0].path, 'this limit', advice)];
  if (found.length > 1) return [fault(['constraints'], 'the limits together', advice)];

  const alone = shapeLimits(constraints).flatMap((stated) => {
    const { thicknessAt } = constraints;
    const none = { buildable: false, thicknessAt: thicknessAt?.map(({ x }) => ({ x })) };
    const only = withLimit(none, stated, stated.limit);
    return canMeet(family, only) ? [] : relaxing(family, only, stated);
  });
  if (alone.length > 0) return alone.map(({ path, advice }) => fault(path, 'this limit', [advice]));
  return [fault(['constraints'], 'the limits together', ['relax two or more of them'])];
}
