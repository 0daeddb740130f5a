import { range } from 'd3-array';
import { partition, sortBy } from 'es-toolkit';
import type { Section } from '../../../src-shared/airfoil/section.ts';
import { isSolved, type SolvedPoint } from '../../../src-shared/flow.ts';
import { borneOut, inDoubt, type Solve } from './confirmation.ts';
import type { Runner } from './ladder.ts';
import type { Freestream } from './recipe.ts';
import type { Answer } from './run.ts';
import { runWarm } from './scaled-reynolds.ts';
import { EASY_ALPHA } from './sweep/march.ts';
import { ifValid } from './validity.ts';

/** From below the drag bucket to past most sections' stall, closer where designs fly. */
export const POLAR_ALPHAS: number[] = [...range(-8, -4), ...range(-4, 12, 0.5), ...range(12, 19)];

/** This many failures in a row mean stall: going on would be slow and give nothing. */
const MAX_FAILURES = 3;

export interface Sweep {
  section: Section;
  stream: Freestream;
  alphas: number[];
}

/** Each angle starts from the one before. After a failure, a fresh process takes up the rest. */
async function march(
  run: Runner,
  { section, stream, alphas }: Sweep,
  panels: number,
): Promise<[number, Solve][]> {
  const answers: Answer[] = [];
  const stalled = (): boolean =>
    answers.slice(-MAX_FAILURES).filter(({ point }) => !isSolved(point)).length === MAX_FAILURES;
  while (answers.length < alphas.length && !stalled()) {
    const steps = alphas
      .slice(answers.length)
      .map((value) => ({ given: 'alpha' as const, value, warm: true, pressure: stream.mach > 0 }));
    const recipe = { section, stream, panels, steps, stopAtFailure: true };
    answers.push(...(await runWarm(run, recipe)));
  }
  return answers.map((answer, index) => [alphas[index], { ...ifValid(answer, stream), panels }]);
}

async function sweepOnce(run: Runner, sweep: Sweep, panels: number): Promise<Map<number, Solve>> {
  const outwards = sweep.alphas.toSorted((a, b) => Math.abs(a - EASY_ALPHA) - Math.abs(b - EASY_ALPHA));
  const legs = partition(outwards, (alpha) => alpha >= EASY_ALPHA);
  const marched = await Promise.all(legs.map((alphas) => march(run, { ...sweep, alphas }, panels)));
  return new Map(marched.flat());
}

/**
 * The angles on which two panellings agree, in rising order. The first two run side by side, and
 * any further one decides the angles that they solved but left in doubt.
 */
export async function confirmedSweep(
  run: Runner,
  sweep: Sweep,
  panellings: number[],
): Promise<SolvedPoint[]> {
  const passes = await Promise.all(panellings.slice(0, 2).map((panels) => sweepOnce(run, sweep, panels)));
  const solvesAt = (alpha: number): Solve[] => passes.flatMap((pass) => pass.get(alpha) ?? []);
  for (const panels of panellings.slice(2)) {
    const alphas = sweep.alphas.filter((alpha) => inDoubt(solvesAt(alpha)));
    passes.push(await sweepOnce(run, { ...sweep, alphas }, panels));
  }
  const points = sweep.alphas.flatMap((alpha) => borneOut(solvesAt(alpha)) ?? []);
  return sortBy(points, ['alpha']);
}
