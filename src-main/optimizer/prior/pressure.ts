import { omit } from 'es-toolkit';
import type { Surfaces } from '../../../src-shared/airfoil/section.ts';
import type { Condition, Pressure } from '../../../src-shared/flow.ts';
import { bundledModel } from './bundled.ts';
import { CaseMaker } from './cases.ts';
import { pressureOf } from './readings.ts';

/** The viscous pressures at a condition, or at the middle of its band. Every shape has them at the same x. */
export function predictPressure(surfaces: Surfaces, condition: Condition): Pressure {
  const { alphaOf } = condition;
  const middle = { ...omit(condition, ['band']), alphaOf: alphaOf && omit(alphaOf, ['band']) };
  const maker = new CaseMaker(bundledModel().network, surfaces);
  return maker.read([maker.samples(middle)], pressureOf)[0][0];
}
