import { MANY_VARIABLES } from '../domain.ts';
import type { Hyperprior } from '../gp/train.ts';
import type { Output } from './outputs.ts';
import { inputCount } from './scaling.ts';

/**
 * The paper's plain model, set up as scikit-learn's is: one length scale, a fixed trace of noise, and
 * maximum likelihood with restarts spread over ten decades.
 */
function plainHyperprior(dimensions: number): Hyperprior {
  const spread = Math.log(1e10) / Math.sqrt(12);
  return {
    dimensions,
    length: [1, spread],
    anisotropy: 0,
    signal: [1, spread],
    noise: [1e-6, 0],
    trend: [0, 0],
    offsetVariance: 0,
    flat: true,
  };
}

/** Length scales grow with the root of the dimension, as distances do (Hvarfner et al., 2024). */
export function hyperpriorOf(output: Output, variables: number, onPrior: boolean): Hyperprior {
  const { name } = output;
  const dimensions = inputCount(output, variables, onPrior);
  if (name === 'objective') return plainHyperprior(dimensions);
  const reach = Math.sqrt(Math.max(1, variables));
  if (onPrior) {
    return {
      dimensions,
      length: [(variables < MANY_VARIABLES ? 0.14 : 0.25) * reach, 0.6],
      anisotropy: 0.4,
      signal: [1, 0.8],
      noise: [0.02, 1.2],
      trend: [0.3 / reach, 1],
      offsetVariance: 0.5,
    };
  }
  // Lift and moment are close to linear in a shape and its angle; drag is not.
  const linear = name !== 'logCd';
  return {
    dimensions,
    length: [(linear ? 0.7 : 0.55) * reach, 0.5],
    anisotropy: variables < MANY_VARIABLES ? 0.8 : 0.5,
    signal: [linear ? 0.3 : 1, 1],
    noise: [linear ? 1e-3 : 3e-3, 1.5],
    trend: [(linear ? 12 : 2) / reach ** 2, 1],
    offsetVariance: 1,
  };
}
