import { at, maxBy, pick, union } from 'es-toolkit';
import { samplesIn } from '../../../src-shared/band.ts';
import {
  type Coefficients,
  type FlowCase,
  isSolved,
  performanceSchema,
  type SolvedPoint,
} from '../../../src-shared/flow.ts';
import type { Output } from '../../../src-shared/measures/point.ts';
import { leaderIn, solveCases } from './cases.ts';
import type { Runner } from './ladder.ts';
import { DEFAULT_PANELS } from './recipe.ts';
import type { Answer } from './run.ts';
import { stallingAt } from './sweep/answer.ts';

/** XFOIL can converge to a false, far too low drag. Another panelling does not repeat it. */
export const PANELLINGS: number[] = [DEFAULT_PANELS, 200, 240];
/** Stand in for panellings that do not converge, so that an awkward point still gets a second opinion. */
const SPARE_PANELLINGS = [180, 220];

const DRAG_TOLERANCE = 0.08;
/** At one sample of a band, which may lie on the steep wall of a drag bucket. */
const SAMPLE_DRAG_TOLERANCE = 0.2;
const LIFT_TOLERANCE = 0.05;
const ALPHA_TOLERANCE = 0.5;
/** Panellings differ by less than this on a sound solution. A drag that is lower by more is a stroke of luck. */
const DRAG_SCATTER = 0.02;

/** One panelling's answer for a point. */
export interface Solve extends Answer {
  panels: number;
}

export interface Solved extends Solve {
  point: SolvedPoint;
}

/** Given a point's solves from the coarsest on, those that bear each other out. Empty if there are none. */
export type Consensus = (solves: Solved[]) => Solved[];

function solvedOf(solves: Solve[]): Solved[] {
  return solves.filter((solve): solve is Solved => isSolved(solve.point));
}

function mostDrag(solves: Solved[]): Solved | undefined {
  return maxBy(solves, ({ point }) => point.cd);
}

function dragsAgree(one: Coefficients, other: Coefficients, tolerance: number): boolean {
  return Math.abs(one.cd - other.cd) <= tolerance * Math.max(one.cd, other.cd);
}

function meansAgree(one: SolvedPoint, other: SolvedPoint): boolean {
  return (
    dragsAgree(one, other, DRAG_TOLERANCE) &&
    Math.abs(one.cl - other.cl) <= LIFT_TOLERANCE &&
    Math.abs(one.alpha - other.alpha) <= ALPHA_TOLERANCE
  );
}

/** Whether one has far less drag than the other at any sample. */
function dipsBelow(one: SolvedPoint, other: SolvedPoint): boolean {
  return samplesIn(one).some(
    ({ cd }, place) => cd < (1 - SAMPLE_DRAG_TOLERANCE) * samplesIn(other)[place].cd,
  );
}

function agree(one: SolvedPoint, other: SolvedPoint): boolean {
  return meansAgree(one, other) && !dipsBelow(one, other) && !dipsBelow(other, one);
}

/**
 * A lone low drag is a false solution and is left out. A lone high one cannot be outvoted, but stands if all it
 * does is meet the wall of a drag bucket a little sooner than two other panellings.
 */
export const leastFavourable: Consensus = (solves) => {
  const worst = mostDrag(solves)?.point;
  if (!worst) return [];
  const agreeing = solves.filter(({ point }) => agree(point, worst));
  if (agreeing.length > 1) return agreeing;
  const near = solves.filter(({ point }) => meansAgree(point, worst) && !dipsBelow(worst, point));
  return solves.length >= PANELLINGS.length && near.length > 1 ? near : [];
};

/** For a baseline, whose drag flatters no design by being low: any two that agree will do. */
export const anyPair: Consensus = (solves) =>
  solves.filter((one) => solves.some((other) => other !== one && agree(one.point, other.point)));

/** The coarsest of some agreeing solves, unless its drag is too favourable, marked as confirmed. */
function standing(agreeing: Solved[]): Solved | null {
  const floor = (1 - DRAG_SCATTER) * (mostDrag(agreeing)?.point.cd ?? 0);
  const solve = agreeing.find(({ point }) => point.cd >= floor);
  return solve ? { ...solve, point: { ...solve.point, status: 'confirmed' } } : null;
}

export function borneOut(solves: Solve[]): SolvedPoint | null {
  return standing(leastFavourable(solvedOf(solves)))?.point ?? null;
}

/** Solved by some panelling, but not yet borne out. */
export function inDoubt(solves: Solve[], consensus: Consensus = leastFavourable): boolean {
  const solved = solvedOf(solves);
  return solved.length > 0 && consensus(solved).length === 0;
}

/** A stall that comes early flatters no design, so it needs no second opinion. */
function atEarliestStall(point: SolvedPoint, solved: Solved[]): SolvedPoint {
  if (point.clMax === undefined) return point;
  const least = (output: Output): number => Math.min(...solved.flatMap((solve) => solve.point[output] ?? []));
  return stallingAt(point, { clMax: least('clMax'), stallAlpha: least('stallAlpha') });
}

function verdictOn(solves: Solve[], consensus: Consensus): Answer {
  const solved = solvedOf(solves);
  const agreeing = consensus(solved);
  const confirmed = standing(agreeing);
  const stalled = solves.find(({ stalls }) => stalls);
  if (stalled) return pick(stalled, ['point', 'pressure']);
  if (confirmed) {
    const panellings = agreeing.map(({ panels, point }) => ({ panels, ...performanceSchema.parse(point) }));
    return {
      point: { ...atEarliestStall(confirmed.point, solved), panellings },
      pressure: confirmed.pressure,
    };
  }
  const worst = mostDrag(solved);
  if (!worst) return pick(solves[0], ['point', 'pressure']);
  const drags = solved.map(({ panels, point }) => `${point.cd.toFixed(5)} with ${panels} panels`).join(', ');
  const doubt = `${solved.length > 1 ? 'The panellings disagree' : 'Only one panelling converges'}: CD is ${drags}`;
  return { point: { ...worst.point, status: 'unconfirmed', doubt }, pressure: worst.pressure };
}

/**
 * Settles every `converged` answer as confirmed or unconfirmed. A point that failed is tried on the
 * next panelling, so that an awkward solve does not cost a baseline or an analysis.
 */
export async function confirmCases(
  run: Runner,
  cases: FlowCase[],
  first: Answer[],
  consensus: Consensus = leastFavourable,
): Promise<Answer[]> {
  const solves = first.map((answer): Solve[] => [{ ...answer, panels: DEFAULT_PANELS }]);
  const unsettled = first.map(({ point }) => !isSolved(point) || point.status === 'converged');
  const isOpen = (index: number): boolean => unsettled[index] && !solves[index].some(({ stalls }) => stalls);
  let open = [...first.keys()].filter(isOpen);
  for (const panels of [...PANELLINGS.slice(1), ...SPARE_PANELLINGS]) {
    const leaders = open.map((index) => leaderIn(cases, cases[index])).filter((index) => index >= 0);
    const asked = union(open, leaders);
    const again = await solveCases(run, at(cases, asked), panels, at(first, asked));
    for (const [place, index] of open.entries()) solves[index].push({ ...again[place], panels });
    open = open.filter(
      (index) =>
        isOpen(index) &&
        inDoubt(solves[index], consensus) &&
        solvedOf(solves[index]).length < PANELLINGS.length,
    );
  }
  return first.map((answer, index) => (unsettled[index] ? verdictOn(solves[index], consensus) : answer));
}
