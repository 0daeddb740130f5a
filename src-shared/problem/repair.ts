import { Matrix } from 'ml-matrix';
import { SIDES } from '../airfoil/section.ts';
import { jacobian } from '../numerics/jacobian.ts';
import { stepped } from '../numerics/qp.ts';
import { minimize, type Program } from '../numerics/sqp.ts';
import { addScaled, dot, times } from '../numerics/vector.ts';
import { boxOf, type Family, uncoupled, type Values } from './family.ts';
import type { GeometricLimits } from './geometric-limits.ts';
import { snapperOf } from './grid.ts';

/** The slack to aim for, so as to survive snapping, and then none, for limits that leave no such room. */
const INSETS = [2e-4, 0];
/** A count's inequalities can all hold while it is broken between them. They are then tightened by these in turn. */
const TIGHTENINGS = [0.01, 0.05, 0.25];
/** A limit that is still broken by this much was not missed for want of room. */
const HOPELESS = 0.02;
/** The first shape within the limits is near enough. */
const PROJECTION = { evaluations: 30, tolerance: Number.POSITIVE_INFINITY };
const APPROACH = { evaluations: 40, tolerance: 1e-5 };
/** Of the chord. */
const LARGE_CHANGE = 0.02;
const SMOOTHNESS = 5e-4;
const BISECTIONS = 10;
/** In shares of each range. Camber has no gradient on a symmetric section, so one start is not enough. */
const START_SHIFTS = { freeForm: [0, 0.03, -0.03], other: [0, 0.1, -0.1, 0.3, -0.3] };

/** The snapped shapes around one, the nearest first: a stepped variable may have to round the far way. */
function roundings({ variables }: Family, values: Values): Values[] {
  let options: number[][] = [[]];
  for (const [i, axis] of variables.entries()) {
    const snap = snapperOf(axis);
    const shifts = axis.step === undefined ? [0] : [0, -axis.step, axis.step];
    options = options.flatMap((option) => shifts.map((shift) => [...option, snap(values[i] + shift)]));
  }
  const distance = (option: number[]): number =>
    Math.hypot(...option.map((value, i) => (value - values[i]) / (variables[i].step ?? 1)));
  return options.sort((a, b) => distance(a) - distance(b)).map((option) => Float64Array.from(option));
}

/** The slack to aim for, from an inequality's place. */
type Inset = (row: number) => number;

function insetBy(limits: GeometricLimits, inset: Inset): Program['constraints'] {
  return (values) => {
    const inequalities = limits.inequalities(values);
    return { ...inequalities, values: inequalities.values.map((slack, row) => slack - inset(row)) };
  };
}

/** The shape within the limits that is nearest under the family's stiffness, or the one that breaks them least. */
function project(
  family: Family,
  limits: GeometricLimits,
  start: Values,
  least: number,
  inset: Inset = () => least,
): Values {
  const { variables, stiffness } = family;
  const program: Program = {
    objective(values) {
      const change = addScaled(values.slice(), -1, start);
      const force = times(stiffness, change);
      return { value: dot(force, change) / 2, gradient: () => force };
    },
    constraints: insetBy(limits, inset),
    box: boxOf(variables),
  };
  return minimize(program, start, { ...PROJECTION, allowance: 0.9 * least, hessian: () => stiffness }).point;
}

/** The admitted shape farthest along the way from `safe` to `wanted`, by bisection. */
function retreat({ variables }: Family, limits: GeometricLimits, safe: Values, wanted: Values): Values {
  const snappers = variables.map(snapperOf);
  let [inside, outside] = [safe, wanted];
  for (let halving = 0; halving < BISECTIONS; halving++) {
    const middle = inside.map((value, i) => snappers[i]((value + outside[i]) / 2));
    if (limits.admits(middle)) inside = middle;
    else outside = middle;
  }
  return inside;
}

/** For a shape that meets every inequality and still breaks a limit, one nearby that does not. */
function tightened(family: Family, limits: GeometricLimits, start: Values): Values | undefined {
  const { values, labels } = limits.inequalities(start);
  if (!family.freeForm || Math.min(...values) < -INSETS[0]) return undefined;
  const broken = limits.margins(start).flatMap(({ label, slack }) => (slack < 0 ? label : []));
  const isOfBroken = labels().map((label) => broken.includes(label));
  for (const tightening of TIGHTENINGS) {
    const inset: Inset = (row) => (isOfBroken[row] ? tightening : INSETS[0]);
    const admitted = roundings(family, project(family, limits, start, INSETS[0], inset)).find(limits.admits);
    if (admitted) return admitted;
  }
  return undefined;
}

/** A snapped shape near the projection, and within the limits if one is found. */
function projected(family: Family, limits: GeometricLimits, start: Values): Values {
  let moved = start;
  for (const inset of INSETS) {
    moved = project(family, limits, moved, inset);
    const admitted = roundings(family, moved).find(limits.admits);
    if (admitted) return admitted;
    if (Math.min(...limits.inequalities(moved).values) < -HOPELESS) break;
  }
  const [nearest] = roundings(family, moved);
  return tightened(family, limits, nearest) ?? nearest;
}

/** The metric of a repair. Large changes of a free form's weights can cancel, so it counts the heights. */
function closenessOf({ freeForm, variables, home, stiffness, surfaces }: Family): Float64Array {
  if (!freeForm) return uncoupled(variables);
  const heightsOf = (values: Values): number[] => SIDES.flatMap((side) => [...surfaces(values)[side]]);
  const slopes = new Matrix(jacobian(heightsOf, home, heightsOf(home), () => 1));
  const meanSquare = slopes
    .transpose()
    .mmul(slopes)
    .div(slopes.rows * LARGE_CHANGE ** 2);
  return addScaled(Float64Array.from(meanSquare.to1DArray()), SMOOTHNESS, stiffness);
}

/** Any admitted shape, as close to the baseline as the search can find one. */
export function safeShape(family: Family, limits: GeometricLimits): Values | undefined {
  const { variables, home } = family;
  if (limits.admits(home)) return home;
  const ranges = Float64Array.from(variables, ({ min, max }) => max - min);
  for (const share of START_SHIFTS[family.freeForm ? 'freeForm' : 'other']) {
    const moved = projected(family, limits, stepped(home, ranges, share, boxOf(variables)));
    if (limits.admits(moved)) return moved;
  }
  return undefined;
}

/** From an admitted shape, the admitted one at which `miss` is least. */
export function nearestMiss(
  family: Family,
  limits: GeometricLimits,
  safe: Values,
  miss: (values: Values) => number,
): Values {
  const program: Program = {
    objective(values) {
      const value = miss(values);
      return { value, gradient: () => jacobian((near) => [miss(near)], values, [value])[0] };
    },
    constraints: insetBy(limits, () => INSETS[0]),
    box: boxOf(family.variables),
  };
  const plain = { ...family, stiffness: closenessOf(family) };
  const { point } = minimize(program, safe, { ...APPROACH, hessian: () => plain.stiffness });
  const moved = projected(plain, limits, point);
  return limits.admits(moved) ? moved : retreat(family, limits, safe, moved);
}

/** Finds a shape within the limits close to a given one. There is no repairer when no such shape is found. */
export function repairerOf(family: Family, limits: GeometricLimits): ((values: Values) => Values) | null {
  const safe = safeShape(family, limits);
  if (!safe) return null;
  const plain = { ...family, stiffness: closenessOf(family) };
  return (values) => {
    if (limits.admits(values)) return values;
    const moved = projected(plain, limits, values);
    return limits.admits(moved) ? moved : retreat(family, limits, safe, moved);
  };
}
