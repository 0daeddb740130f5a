import { clamp } from 'es-toolkit';
import { isSolved, type SolvedPoint } from '../../../src-shared/flow.ts';
import { tidy } from '../../../src-shared/formats/numbers.ts';
import { type Answer, failedWith } from './run.ts';

/** Hardly any attached flow has this much drag. */
export const STALLED_DRAG = 0.06;

const MAX_TRIES = 12;
const MAX_FAILURES = 4;
const FIRST_ALPHA = 2;
const MAX_STRIDE = 3;
/** Lift for each degree: thin-airfoil theory's, and the range in which a measured slope is believed. */
const SLOPE = { usual: 0.11, least: 0.03, most: 0.25 };
const LIFT_TOLERANCE = 0.0005;

/** The angle to try next: between the two that bracket the lift, or else onwards from the last. */
function nextAlpha(known: SolvedPoint[], cl: number): number {
  const [last, ...earlier] = known.toReversed();
  const across = earlier.find((point) => point.cl > cl !== last.cl > cl);
  const other = across ?? earlier.at(0);
  const measured = other ? (last.cl - other.cl) / (last.alpha - other.alpha) : SLOPE.usual;
  const slope = across ? measured : clamp(measured || 0, SLOPE.least, SLOPE.most);
  return last.alpha + clamp((cl - last.cl) / slope, -MAX_STRIDE, MAX_STRIDE);
}

/** Whether more angle has brought separation and less lift, with the wanted lift never reached. */
function stallsShort(known: SolvedPoint[], cl: number): boolean {
  const shortfalls = known.map((point) => Math.sign(cl) * (cl - point.cl));
  const least = Math.min(...shortfalls);
  const last = known.length - 1;
  return least > 0 && shortfalls[last] > least && known[last].cd >= STALLED_DRAG;
}

/**
 * Finds the angle that gives a lift. XFOIL often converges at a given angle where it does not at a
 * given lift. `solveAlong` passes through some angles in turn, and gives the answer at the last.
 */
export async function bracketLift(
  solveAlong: (alphas: number[]) => Promise<Answer>,
  cl: number,
): Promise<Answer | null> {
  const known: SolvedPoint[] = [];
  let path = [FIRST_ALPHA];
  let failures = 0;
  for (let tries = 0; tries < MAX_TRIES && failures < MAX_FAILURES; tries++) {
    const answer = await solveAlong(path);
    const { point } = answer;
    if (point.status === 'timeout') return null;
    if (isSolved(point)) {
      if (Math.abs(point.cl - cl) <= LIFT_TOLERANCE) return answer;
      known.push(point);
      if (stallsShort(known, cl)) return failedWith(`The section stalls before it reaches CL ${tidy(cl)}`);
      path = [...path, nextAlpha(known, cl)];
    } else {
      failures++;
      // Half the stride, or with no foothold yet, another angle to start from.
      const [failed, before = failed - 2] = path.toReversed();
      path = [...path.slice(0, -1), (failed + before) / 2];
    }
  }
  return null;
}
