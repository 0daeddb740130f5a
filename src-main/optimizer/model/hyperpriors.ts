import type { Hyperprior } from '../gp/train.ts';
import { TUNING } from '../tuning.ts';
import { type Group, isLinear } from './outputs.ts';
import { inputCount } from './transform.ts';

/**
 * The paper's plain model, set up as scikit-learn's is: one length scale, a fixed trace of noise, and
 * maximum likelihood with restarts spread over ten decades.
 */
function plainHyperprior(dimensions: number): Hyperprior {
  const wide = [1, Math.log(1e10) / Math.sqrt(12)] as const;
  const fixed = { anisotropy: 0, noise: [1e-6, 0], trend: [0, 0], offsetVariance: 0 } as const;
  return { ...fixed, dimensions, length: wide, signal: wide, flat: true };
}

/** Length scales grow with the root of the dimension, as distances do (Hvarfner et al., 2024). */
export function hyperpriorOf(group: Group, variables: number, onPrior: boolean): Hyperprior {
  const dimensions = inputCount(group, variables, onPrior);
  if (!group.output) return plainHyperprior(dimensions);
  const reach = Math.sqrt(Math.max(1, variables));
  const { residual, linear, curved } = TUNING.hyperpriors;
  const { many, ...few } = onPrior ? residual : isLinear(group.output) ? linear : curved;
  const { length, trend, ...rest } = variables < TUNING.manyVariables ? few : { ...few, ...many };
  return {
    ...rest,
    dimensions,
    length: [length[0] * reach, length[1]],
    trend: [trend[0] / (onPrior ? reach : reach ** 2), trend[1]],
  };
}
