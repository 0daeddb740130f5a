import type { Family, Values } from './family.ts';
import type { GeometricLimits } from './geometric-limits.ts';
import { snapperOf } from './grid.ts';
import { nudge } from './nudge.ts';

const BISECTIONS = 10;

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

function project(
  family: Family,
  limits: GeometricLimits,
  values: Values,
): { moved: Values; admitted?: Values } {
  if (limits.admits(values)) return { moved: values, admitted: values };
  const moved = nudge(family.variables, values, { errors: limits.slacks, exact: 0 });
  return { moved, admitted: roundings(family, moved).find(limits.admits) };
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

/** Finds a shape within the limits close to a given one. There is no repairer when no such shape is found. */
export function repairerOf(family: Family, limits: GeometricLimits): ((values: Values) => Values) | null {
  const safe = project(family, limits, family.home).admitted;
  if (!safe) return null;
  return (values) => {
    const { moved, admitted } = project(family, limits, values);
    return admitted ?? retreat(family, limits, safe, moved);
  };
}
