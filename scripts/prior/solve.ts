import PQueue from 'p-queue';
import type { Runner } from '../../src-main/evaluation/xfoil/ladder.ts';
import { confirmedSweep } from '../../src-main/evaluation/xfoil/polar.ts';
import { DEFAULT_PANELS } from '../../src-main/evaluation/xfoil/recipe.ts';
import { runXfoil } from '../../src-main/evaluation/xfoil/run.ts';
import { Xfoil } from '../../src-main/evaluation/xfoil.ts';
import { deflectFlap } from '../../src-shared/airfoil/flap.ts';
import type { NamedSection } from '../../src-shared/airfoil/section.ts';
import { surfacesOf } from '../../src-shared/airfoil/surfaces.ts';
import type { Condition } from '../../src-shared/flow.ts';
import type { Sample } from './samples.ts';

/** A section to solve, at one flow and several angles. */
export interface Plan extends NamedSection {
  setting: Condition;
  angles: number[];
}

/** A coarser second panelling exposes a false solution as a finer one does, in half the time. */
const CONFIRMING_PANELS = 124;

const xfoil = new Xfoil();
const oneAtATime = new PQueue({ concurrency: 1 });
const run: Runner = (recipe) =>
  oneAtATime.add(
    async () => (await runXfoil(await xfoil.check(), recipe, new AbortController().signal)).answers,
  );

export async function solvePlan({ name, section, setting, angles }: Plan): Promise<Sample> {
  const sweep = { section: deflectFlap(section, setting.flap), stream: setting, alphas: angles };
  const points = await confirmedSweep(run, sweep, [DEFAULT_PANELS, CONFIRMING_PANELS]);
  return {
    name,
    surfaces: surfacesOf(section),
    conditions: angles.map((value) => ({ ...setting, value })),
    results: angles.map((angle) => points.find(({ alpha }) => Math.abs(alpha - angle) < 0.005) ?? null),
  };
}
