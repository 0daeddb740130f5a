import { isSolved, reynoldsAt } from '../../../src-shared/flow.ts';
import type { Runner } from './ladder.ts';
import type { Recipe } from './recipe.ts';
import { type Answer, failedWith } from './run.ts';

const MAX_PASSES = 6;
/** Drag goes with about the square root of Re, so this moves its last digit at most. */
const REYNOLDS_TOLERANCE = 0.002;
/** From this angle on, CL is near enough to 1 for scaling to leave such a Mach number much as it is. */
const SLOW_AND_HIGH = { alpha: 7, mach: 0.08 };

/**
 * Runs a recipe with the Mach number as given. XFOIL's `TYPE 2` would scale it along with Re, so under
 * Re sqrt(CL) each step is told its own Re instead, again and again until that suits its lift.
 */
export async function runAtGivenMach(run: Runner, recipe: Recipe): Promise<Answer[]> {
  const { stream, steps } = recipe;
  if (stream.reScaling === 'fixed') return run(recipe);
  let reynolds = steps.map(({ given, value }) => reynoldsAt(stream, given === 'cl' ? value : 1) ?? stream.re);
  for (let pass = 1; ; pass++) {
    const answers = await run({
      ...recipe,
      stream: { ...stream, reScaling: 'fixed' },
      steps: steps.map((step, index) => ({ ...step, re: reynolds[index] })),
    });
    const due = reynolds.map((used, index) => {
      const point = answers.at(index)?.point;
      const learned = steps[index].given === 'alpha' && point && isSolved(point);
      return (learned ? reynoldsAt(stream, point.cl) : null) ?? used;
    });
    const settled = due.map((re, index) => Math.abs(re / reynolds[index] - 1) <= REYNOLDS_TOLERANCE);
    if (pass === MAX_PASSES || settled.every(Boolean)) {
      return answers.map((answer, index) =>
        settled[index] ? answer : failedWith('The lift and the Reynolds number did not settle together'),
      );
    }
    reynolds = due;
  }
}

/**
 * For a march through angles. XFOIL's own scaling of Re does in one pass what takes us three, each of which can fail
 * near the stall. It serves where there is no Mach number to spoil, or so little that lift moves by about 0.1 %.
 */
export function runWarm(run: Runner, recipe: Recipe): Promise<Answer[]> {
  const { stream, steps } = recipe;
  const isHigh = steps.every(({ given, value }) => given === 'alpha' && value >= SLOW_AND_HIGH.alpha);
  const isHarmless = stream.mach === 0 || (isHigh && stream.mach <= SLOW_AND_HIGH.mach);
  return isHarmless ? run(recipe) : runAtGivenMach(run, recipe);
}
