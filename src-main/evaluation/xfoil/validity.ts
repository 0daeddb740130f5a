import { type FlowCase, isSolved, NO_LIFT, reynoldsAt } from '../../../src-shared/flow.ts';
import { pressureOutputs } from '../../../src-shared/measures/point.ts';
import type { Freestream } from './recipe.ts';
import { type Answer, failedWith } from './run.ts';

/** XFOIL has no shocks. A small supersonic pocket does little harm; past this one, its drag is false. */
const HIGHEST_LOCAL_MACH = 1.2;

/** Isentropic flow, with gamma 1.4. */
function lowestCpAt(mach: number): number {
  const pressureRatio = ((1 + 0.2 * mach ** 2) / (1 + 0.2 * HIGHEST_LOCAL_MACH ** 2)) ** 3.5;
  return (pressureRatio - 1) / (0.7 * mach ** 2);
}

/** The answer, or a failure where XFOIL has converged on a flow that it cannot model. */
export function ifValid(answer: Answer, stream: Freestream): Answer {
  const { point, pressure } = answer;
  if (!isSolved(point)) return answer;
  if (reynoldsAt(stream, point.cl) === null) return failedWith(`${NO_LIFT}, and this angle gives none`);
  if (stream.mach === 0) return answer;
  if (!pressure) return failedWith('XFOIL wrote no readable pressures, so a shock cannot be ruled out');
  if (Math.min(...pressure.cp) >= lowestCpAt(stream.mach)) return answer;
  return failedWith(
    `The flow passes Mach ${HIGHEST_LOCAL_MACH} on the section, and XFOIL does not model shocks`,
  );
}

/** The answer with the outputs that its pressures give, if it is valid. */
export function interpreted(answer: Answer, flow: FlowCase['flow']): Answer {
  const { point, pressure } = answer;
  const outputs = pressure && isSolved(point) && pressureOutputs(pressure, flow.flap);
  return ifValid({ ...answer, point: { ...point, ...outputs } }, flow);
}
