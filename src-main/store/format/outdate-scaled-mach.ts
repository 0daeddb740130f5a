import type { Migration, Stored } from './migration.ts';

/** Under Re sqrt(CL), release 0.1.0 let XFOIL scale the Mach number with the lift too. */
export const outdateScaledMach: Migration = (event, { problem }) => {
  if (!problem.points.some(({ reScaling, mach }: Stored) => reScaling === 'sqrt-cl' && mach > 0)) return;
  for (const { evaluation } of [event, ...(event.results ?? event.reusable ?? [])]) {
    if (evaluation?.source === 'xfoil') evaluation.outdated = true;
  }
};
