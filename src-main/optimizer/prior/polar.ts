import { range } from 'd3-array';
import { omit } from 'es-toolkit';
import type { Surfaces } from '../../../src-shared/airfoil/section.ts';
import { type Condition, reynoldsAt } from '../../../src-shared/flow.ts';
import type { Prediction } from '../../../src-shared/measures/prediction.ts';
import { bundledPrior } from './bundled.ts';

const ANGLES = range(-10, 18.5, 0.5);
/** Past this, the flow has stalled and a curve would show nothing that can be trusted. */
const WIDEST_LOG_CD_SPREAD = 0.3;

/** A sweep in angle of attack at the condition's flow, by rising angle, as far as it can be trusted. */
export function predictPolar(surfaces: Surfaces, condition: Condition): Prediction[] {
  const conditions = ANGLES.map(
    (value): Condition => ({ ...omit(condition, ['band', 'alphaOf']), given: 'alpha', value }),
  );
  const sweep = bundledPrior().predict(surfaces, conditions);
  const isTrusted = ({ cl, spread }: Prediction): boolean =>
    spread.logCd < WIDEST_LOG_CD_SPREAD && reynoldsAt(condition, cl) !== null;
  return sweep.slice(Math.max(0, sweep.findIndex(isTrusted)), sweep.findLastIndex(isTrusted) + 1);
}
