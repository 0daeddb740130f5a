import type { Answer } from './run.ts';

/** XFOIL has no shocks. A small supersonic pocket does little harm; past this one, its drag is false. */
const HIGHEST_LOCAL_MACH = 1.2;

/** The answer, or a failure if its suction peak is too fast. Isentropic flow, with gamma 1.4. */
export function withoutShock(answer: Answer, mach: number): Answer {
  if (!answer.pressure || mach === 0) return answer;
  const pressureRatio = ((1 + 0.2 * mach ** 2) / (1 + 0.2 * HIGHEST_LOCAL_MACH ** 2)) ** 3.5;
  const lowestCp = (pressureRatio - 1) / (0.7 * mach ** 2);
  if (Math.min(...answer.pressure.cp) >= lowestCp) return answer;
  const cause = `The flow passes Mach ${HIGHEST_LOCAL_MACH} on the section, and XFOIL does not model shocks`;
  return { point: { status: 'failed', cause }, pressure: null };
}
