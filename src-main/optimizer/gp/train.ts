import type { Kernel } from '../../../src-shared/campaign/forecast.ts';
import { minimize, type Program } from '../../../src-shared/numerics/sqp.ts';
import { gaussian, type Random } from '../../../src-shared/random.ts';
import type { Sample } from './gaussian-process.ts';
import { likelihoodOf } from './likelihood.ts';

/** A log-normal belief about a hyperparameter: its median, and the deviation of its logarithm. */
type LogNormal = readonly [median: number, spread: number];

export interface Hyperprior {
  dimensions: number;
  /** The length scale that the axes have in common. */
  length: LogNormal;
  /** How far each axis's length scale strays from the common one, in its logarithm; 0 for isotropy. */
  anisotropy: number;
  signal: LogNormal;
  noise: LogNormal;
  trend: LogNormal;
  offsetVariance: number;
  /** For plain maximum likelihood: the beliefs then only place the restarts. */
  flat?: boolean;
}

export interface Effort {
  /** Where the first descent begins; at the medians when absent. */
  from?: Kernel;
  /** Further descents, from draws of the hyperprior. */
  restarts: number;
  /** For each descent. */
  evaluations: number;
  random: Random;
}

export interface Trained {
  kernel: Kernel;
  /** The negative log posterior, by which models of the same data compare. */
  cost: number;
}

const DESCENT = { tolerance: 2e-3, longestStep: 2 };
const NOISE_FLOOR = 1e-8;
/** No hyperparameter strays from its median by more than this factor. */
const WIDEST = Math.log(1e5);

// The search runs over standard normal deviates: for the common length scale, the signal, the noise
// and the trend, and then one for each axis unless the kernel is isotropic.
const SHARED = 4;

export function medianKernel(prior: Hyperprior): Kernel {
  return kernelAt(prior, [0, 0, 0, 0]);
}

/** The kernel of greatest posterior density. */
export function train(sample: Sample, prior: Hyperprior, effort: Effort): Trained {
  const { dimensions, anisotropy } = prior;
  const likelihood = likelihoodOf(sample, dimensions);
  const byLogarithm = new Float64Array(dimensions + 3);

  const objective: Program['objective'] = (deviates) => {
    let value = likelihood(kernelAt(prior, deviates), byLogarithm);
    const gradient = new Float64Array(deviates.length);
    for (let axis = 0; axis < dimensions; axis++) {
      gradient[0] += prior.length[1] * byLogarithm[axis];
      if (anisotropy > 0) gradient[SHARED + axis] = anisotropy * byLogarithm[axis];
    }
    gradient[1] = prior.signal[1] * byLogarithm[dimensions];
    gradient[2] = prior.noise[1] * byLogarithm[dimensions + 1];
    gradient[3] = prior.trend[1] * byLogarithm[dimensions + 2];
    for (let index = 0; !prior.flat && index < deviates.length; index++) {
      value += deviates[index] ** 2 / 2;
      gradient[index] += deviates[index];
    }
    return { value, gradient: () => gradient };
  };

  const settings = { ...DESCENT, evaluations: effort.evaluations };
  const first = Float64Array.from(deviatesOf(prior, effort.from ?? medianKernel(prior)));
  let best = minimize({ objective }, first, settings);
  for (let restart = 0; restart < effort.restarts; restart++) {
    const start = first.map(() => gaussian(effort.random));
    const other = minimize({ objective }, start, settings);
    if (other.value < best.value) best = other;
  }
  return { kernel: kernelAt(prior, best.point), cost: best.value };
}

function kernelAt(prior: Hyperprior, deviates: ArrayLike<number>): Kernel {
  const at = ([median, spread]: LogNormal, index: number): number =>
    median * Math.exp(Math.max(-WIDEST, Math.min(WIDEST, spread * deviates[index])));
  const common = at(prior.length, 0);
  const lengthScales: number[] = [];
  for (let axis = SHARED; axis < SHARED + prior.dimensions; axis++) {
    lengthScales.push(axis < deviates.length ? common * Math.exp(prior.anisotropy * deviates[axis]) : common);
  }
  return {
    lengthScales,
    signalVariance: at(prior.signal, 1),
    noiseVariance: Math.max(NOISE_FLOOR, at(prior.noise, 2)),
    trendVariance: at(prior.trend, 3),
    offsetVariance: prior.offsetVariance,
  };
}

/** The shortest deviates that give this kernel. */
function deviatesOf(prior: Hyperprior, kernel: Kernel): number[] {
  const { anisotropy, dimensions } = prior;
  const deviate = ([median, spread]: LogNormal, value: number): number =>
    spread > 0 && value > 0 ? Math.log(value / median) / spread : 0;
  const [median, spread] = prior.length;
  const logs = kernel.lengthScales.map((length) => Math.log(length / median));
  const common =
    (spread * logs.reduce((sum, log) => sum + log, 0)) / (anisotropy ** 2 + dimensions * spread ** 2);
  return [
    common,
    deviate(prior.signal, kernel.signalVariance),
    deviate(prior.noise, kernel.noiseVariance),
    deviate(prior.trend, kernel.trendVariance),
    ...(anisotropy > 0 ? logs.map((log) => (log - spread * common) / anisotropy) : []),
  ];
}
