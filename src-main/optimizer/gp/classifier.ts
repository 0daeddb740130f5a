import type { Kernel } from '../../../src-shared/campaign/forecast.ts';
import { Covariance } from './covariance.ts';
import { GaussianProcess } from './gaussian-process.ts';
import { logChancePositive, logNormalDensity } from './normal.ts';

export interface Trial {
  input: Float64Array;
  succeeded: boolean;
  /** The chance of success where the latent function allows it. The rest is bad luck. */
  luck: number;
}

const SWEEPS = 4;
/** Bad luck can widen the posterior, which a Gaussian factor cannot. */
const LEAST_PRECISION = 1e-6;

/**
 * Where trials can succeed: where a latent Gaussian process is positive. Its posterior comes from
 * expectation propagation (Rasmussen and Williams, 2006, algorithm 3.5), which gives each trial a
 * Gaussian factor.
 */
export class Classifier {
  /** The log of the chance of all outcomes, each foretold from those before it. */
  readonly logEvidence: number;
  readonly #trials: Trial[];
  readonly #kernel: Kernel;
  readonly #means: Float64Array;
  readonly #covariances: Float64Array[];
  readonly #factors: { precision: number; shift: number }[];
  #process: GaussianProcess | undefined;

  constructor(trials: Trial[], kernel: Kernel) {
    this.#trials = trials;
    this.#kernel = kernel;
    const inputs = trials.map(({ input }) => input);
    const covariance = new Covariance(kernel, inputs);
    this.#means = new Float64Array(trials.length);
    this.#covariances = inputs.map((input) => covariance.with(input).slice());
    this.#factors = trials.map(() => ({ precision: 0, shift: 0 }));
    this.logEvidence = this.#sweep();
  }

  /** The chance that the latent function allows success here. */
  chance(input: Float64Array): number {
    this.#process ??= this.#posterior();
    const { means, sd } = this.#process.posterior(input);
    return Math.exp(
      logChancePositive({ mean: means[0], sd: Math.sqrt(sd ** 2 + this.#kernel.noiseVariance) }),
    );
  }

  /** The factors act as observations of the latent function, each with its own noise. */
  #posterior(): GaussianProcess {
    for (let sweep = 1; sweep < SWEEPS; sweep++) this.#sweep();
    const inputs = this.#trials.map(({ input }) => input);
    const values = Float64Array.from(this.#factors, ({ precision, shift }) => shift / precision);
    const noises = this.#factors.map(({ precision }) => 1 / precision);
    return new GaussianProcess({ inputs, outputs: [values] }, this.#kernel, noises);
  }

  #sweep(): number {
    return this.#trials.reduce((sum, _, row) => sum + this.#refine(row), 0);
  }

  /** Fits one trial's factor to what the others say of it, and returns the log chance of its outcome. */
  #refine(row: number): number {
    const { succeeded, luck } = this.#trials[row];
    const old = this.#factors[row];
    const marginal = this.#covariances[row][row];
    const variance = 1 / (1 / marginal - old.precision);
    const mean = variance * (this.#means[row] / marginal - old.shift);

    const sd = Math.sqrt(variance + this.#kernel.noiseVariance);
    const z = mean / sd;
    const logSuccess = Math.log(luck) + logChancePositive({ mean, sd });
    const logOutcome = succeeded ? logSuccess : Math.log1p(-Math.exp(logSuccess));
    const slope = ((succeeded ? luck : -luck) * Math.exp(logNormalDensity(z) - logOutcome)) / sd;
    const bend = slope * (slope + z / sd);
    const precision = Math.max(LEAST_PRECISION, bend / (1 - variance * bend));
    const shift = slope + precision * (mean + variance * slope);
    this.#factors[row] = { precision, shift };
    this.#condition(row, precision - old.precision, shift - old.shift);
    return logOutcome;
  }

  /** The rank-one update of the posterior when one factor changes by this much. */
  #condition(row: number, precision: number, shift: number): void {
    const column = this.#covariances[row].slice();
    const gain = 1 / (1 + precision * column[row]);
    const pull = gain * (shift - precision * this.#means[row]);
    for (const [other, covariances] of this.#covariances.entries()) {
      this.#means[other] += pull * column[other];
      const share = gain * precision * column[other];
      for (let at = 0; at < column.length; at++) covariances[at] -= share * column[at];
    }
  }
}
