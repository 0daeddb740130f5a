import type { Section } from '../../../src-shared/airfoil/section.ts';
import type { Flow } from '../../../src-shared/flow.ts';
import type { Runner } from './ladder.ts';
import { DEFAULT_PANELS, freestreamOf, ITERATION_LIMIT, type RecipeStep } from './recipe.ts';
import type { Answer } from './run.ts';
import { runWarm } from './scaled-reynolds.ts';

/** A step takes about 6, and a cold start about 10. Failures are where the time goes. */
export const FEW_ITERATIONS = 30;

/** Where nearly any section solves from cold. */
const EASY = { alpha: 1, cl: 0.4 };
/** For each attempt, the places that it passes through, as shares of the way from there. */
const LEADS = [[], [0.5, 0.85], [0, 0.4, 0.7, 0.9]];

/**
 * One short process with no ladder behind it, for what is only looked at and must not hold a campaign up.
 * Each attempt comes to the first step by another way. Steps after a failure have no answer.
 */
export async function solveBriefly(
  run: Runner,
  { section, flow }: { section: Section; flow: Flow },
  steps: RecipeStep[],
  { panels, attempt }: { panels: number; attempt: number },
): Promise<Answer[]> {
  const [{ given, value, re }] = steps;
  const lead = LEADS[attempt].map((share) => ({
    given,
    re,
    value: EASY[given] + share * (value - EASY[given]),
  }));
  const answers = await runWarm(run, {
    section,
    stream: freestreamOf(flow),
    panels,
    steps: [...lead, ...steps].map((step) => ({ ...step, warm: true })),
    // XFOIL's own panelling gives the figures that a user can repeat, so it is worth more patience.
    iterations: panels === DEFAULT_PANELS ? ITERATION_LIMIT : FEW_ITERATIONS,
    stopAtFailure: true,
  });
  return answers.slice(lead.length);
}
