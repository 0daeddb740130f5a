import type { Flap, Pressure } from '../flow.ts';

/**
 * On the square of the whole chord, and positive where the air lifts the flap, as XFOIL's `FMOM` has it.
 * The pressures act across the flap's own chord, which x foreshortens in both length and arm.
 */
export function hingeMoment({ x, cp }: Pressure, { hinge, angle }: Flap): number {
  const arm = (node: number): number => Math.max(0, x[node] - hinge);
  let moment = 0;
  for (let node = 1; node < x.length; node++)
    moment += ((cp[node] + cp[node - 1]) * (arm(node) ** 2 - arm(node - 1) ** 2)) / 4;
  return moment / Math.cos((angle * Math.PI) / 180) ** 2;
}
