import { type Family, uncoupled, type Values } from './family.ts';
import type { GeometricLimits } from './geometric-limits.ts';
import { snapperOf } from './grid.ts';
import { type Demand, dot, gradientsOf, leastStep, stepped } from './least-step.ts';

/** A cut lies this far inside its limit, so that it is met although the boundary is curved. */
const OVERSHOOT = 1e-3;
/** Enough slack to survive snapping. */
const SETTLED = 1e-4;
const MOST_CUTS = 25;
const BISECTIONS = 10;
/** In shares of each range. Camber has no gradient on a symmetric section, so one start is not enough. */
const START_SHIFTS = [0, 0.1, -0.1, 0.3, -0.3];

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

/**
 * Projects a shape onto the limits by cutting planes. A limit is the worst of many stations, so a
 * step that heeds only its latest gradient would trade one station for the next without end.
 */
function project(
  { variables }: Family,
  limits: GeometricLimits,
  start: Values,
  coupling: number[][],
): Values {
  const cuts: Demand[] = [];
  let [values, closest, greatestSlack] = [start, start, Number.NEGATIVE_INFINITY];
  for (let round = 0; round < MOST_CUTS; round++) {
    const slacks = limits.slacks(values);
    const slack = Math.min(...slacks);
    if (slack > greatestSlack) [closest, greatestSlack] = [values, slack];
    if (slack >= SETTLED) break;
    for (const [i, gradient] of gradientsOf(limits.slacks, values, slacks).entries()) {
      const change = OVERSHOOT - slacks[i] + dot(gradient, values) - dot(gradient, start);
      if (slacks[i] < SETTLED && gradient.some((slope) => slope !== 0))
        cuts.push({ gradient, change, exact: false });
    }
    values = stepped(variables, start, leastStep(variables, coupling, start, cuts));
  }
  return closest;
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

function admittedNear(family: Family, limits: GeometricLimits, values: Values): Values | undefined {
  return roundings(family, values).find(limits.admits);
}

/** Any admitted shape, as close to the baseline as the search can find one. */
function safeShape(family: Family, limits: GeometricLimits): Values | undefined {
  const { variables, home, coupling } = family;
  if (limits.admits(home)) return home;
  const ranges = variables.map(({ min, max }) => max - min);
  for (const share of START_SHIFTS) {
    for (const metric of [coupling, uncoupled(variables)]) {
      const moved = project(family, limits, stepped(variables, home, ranges, share), metric);
      const admitted = admittedNear(family, limits, moved);
      if (admitted) return admitted;
    }
  }
  return undefined;
}

/** Finds a shape within the limits close to a given one. There is no repairer when no such shape is found. */
export function repairerOf(family: Family, limits: GeometricLimits): ((values: Values) => Values) | null {
  const safe = safeShape(family, limits);
  if (!safe) return null;
  const plain = uncoupled(family.variables);
  return (values) => {
    if (limits.admits(values)) return values;
    const moved = project(family, limits, values, plain);
    return admittedNear(family, limits, moved) ?? retreat(family, limits, safe, moved);
  };
}
