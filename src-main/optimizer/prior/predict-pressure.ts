import { omit } from 'es-toolkit';
import type { Surfaces } from '../../../src-shared/airfoil/section.ts';
import type { Condition, Pressure } from '../../../src-shared/flow.ts';
import { bundledPrior } from './bundled.ts';
import { outerFlow } from './outer-flow.ts';
import { pressureAt } from './pressure.ts';

/** At the condition's lift, or at the lift that is predicted for its angle. A band is taken at its middle. */
export function predictPressure(surfaces: Surfaces, condition: Condition): Pressure {
  const { given, value, flap, mach } = condition;
  const cl = given === 'cl' ? value : bundledPrior().predict(surfaces, [omit(condition, ['band'])])[0].cl;
  return pressureAt(outerFlow(surfaces, flap), cl, mach);
}
