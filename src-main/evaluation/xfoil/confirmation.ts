import { type FlowCase, isSolved, type SolvedPoint } from '../../../src-shared/flow.ts';
import { type Runner, solveCases } from './ladder.ts';
import type { Answer } from './run.ts';

/** XFOIL can converge to a false, far too low drag. Another panelling does not repeat it. */
export const SECOND_PANELS = 200;
export const THIRD_PANELS = 240;

const DRAG_TOLERANCE = 0.08;
const LIFT_TOLERANCE = 0.05;
const ALPHA_TOLERANCE = 0.5;

function agree(one: SolvedPoint, other: SolvedPoint): boolean {
  return (
    Math.abs(one.cd - other.cd) <= DRAG_TOLERANCE * Math.max(one.cd, other.cd) &&
    Math.abs(one.cl - other.cl) <= LIFT_TOLERANCE &&
    Math.abs(one.alpha - other.alpha) <= ALPHA_TOLERANCE
  );
}

/** The earliest of one point's solves that another bears out, marked as confirmed. */
export function borneOut(solves: Answer[]): Answer | null {
  for (const [index, { point, pressure }] of solves.entries()) {
    if (!isSolved(point)) continue;
    const seconded = solves
      .slice(index + 1)
      .some((other) => isSolved(other.point) && agree(point, other.point));
    if (seconded) return { point: { ...point, status: 'confirmed' }, pressure };
  }
  return null;
}

/** Solved by some panelling, but not yet by two that agree. */
export function inDoubt(solves: Answer[]): boolean {
  return solves.some(({ point }) => isSolved(point)) && !borneOut(solves);
}

/**
 * Settles every `converged` answer as confirmed or unconfirmed. A point that failed gets one cold
 * try on the next panelling, so that an awkward solve does not cost a baseline or an analysis.
 */
export async function confirmCases(run: Runner, cases: FlowCase[], first: Answer[]): Promise<Answer[]> {
  const solves = first.map((answer) => [answer]);
  let open = [...first.keys()].filter((index) => ['converged', 'failed'].includes(first[index].point.status));
  for (const panels of [SECOND_PANELS, THIRD_PANELS]) {
    const again = await solveCases(
      run,
      open.map((index) => ({
        ...cases[index],
        coldOnly: !solves[index].some(({ point }) => isSolved(point)),
      })),
      panels,
    );
    for (const [place, index] of open.entries()) solves[index].push(again[place]);
    open = open.filter((index) => inDoubt(solves[index]));
  }
  return first.map(({ point, pressure }, index) => {
    const unsettled = point.status === 'converged' ? { ...point, status: 'unconfirmed' as const } : point;
    return borneOut(solves[index]) ?? { point: unsettled, pressure };
  });
}
