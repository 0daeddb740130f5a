import type { Family, Values } from './family.ts';
import type { GeometricLimits } from './geometric-limits.ts';
import { snapperOf } from './grid.ts';
import { nudge } from './nudge.ts';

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

/** A snapped shape within the limits, close to the given one; null when the search finds none. */
export function repairShape(family: Family, limits: GeometricLimits, values: Values): Values | null {
  if (limits.admits(values)) return values;
  const moved = nudge(family, values, { errors: limits.slacks, exact: 0 });
  return roundings(family, moved).find(limits.admits) ?? null;
}
