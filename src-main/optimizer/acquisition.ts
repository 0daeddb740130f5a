import { greatest, min } from 'd3-array';
import { once } from 'es-toolkit';
import type { Estimate, Fit } from '../../src-shared/campaign/forecast.ts';
import { strategyOf } from '../../src-shared/campaign/strategy.ts';
import { OUTPUTS } from '../../src-shared/measures/point.ts';
import { direction, hasOnlyTargets } from '../../src-shared/problem/objective.ts';
import type { DesignVector } from './design-vector.ts';
import { logExpectedImprovement } from './gp/normal.ts';
import { FailureModel } from './model/failure-model.ts';
import { type EstimateGradient, Model } from './model/model.ts';
import { meetsLimits, type TrainingData } from './model/training-data.ts';
import { type Composed, Objective } from './objective.ts';
import { TUNING } from './tuning.ts';

/** A design with the belief about its objective, and what that makes it worth. */
export interface Scored extends Estimate {
  x: DesignVector;
  /** The log of the chance that it solves and meets the aerodynamic limits. */
  logFeasibility: number;
  /** The log of its expected improvement times that chance (Gardner et al., 2014). */
  logImprovement: number;
  /** Negative where it is too likely to fail to be worth a run. */
  safety: number;
  /** What it is ranked by. */
  score: number;
}

/** Below the log of any expected improvement. */
const UNSAFE = -1e12;
/** As a share of the objective. One of the shape alone has no doubt, and would leave the search no slope to follow. */
const LEAST_SD = 1e-4;
/** As a share of the objective, how much worse than all so far the first feasible design may be. */
const LOW_BAR = 0.1;

/**
 * Where runs fail, nothing corrects the model's hopes, and they would outweigh any odds. So an unsafe
 * design ranks below every safe one, by its safety alone.
 */
export function scoreOf(logImprovement: number, safety: number): number {
  return safety < 0 ? UNSAFE * (1 - safety) : logImprovement;
}

export function acquisitionOf(data: TrainingData, fit: Fit): Acquisition {
  return new Acquisition(data, new Model(data, fit), new FailureModel(data));
}

/** What the model says of one design. Slopes are worked out when a climb asks for them. */
interface Belief {
  objective: Composed;
  slacks: Composed[];
  gradients(): EstimateGradient[];
  columnGradients(): EstimateGradient[];
}

/** Constrained log expected improvement. */
export class Acquisition {
  readonly data: TrainingData;
  readonly model: Model;
  readonly failures: FailureModel;
  /** 1 when a higher objective is better, -1 when a lower one is. */
  readonly sign: 1 | -1;
  /** The objective that counts as no improvement, with its design's roughness priced in. */
  readonly incumbent: number;
  /** Whether it is a free form that is searched, and not in the paper's way. */
  readonly isFreeForm: boolean;
  readonly objective: Objective;
  readonly #isLocal: boolean;
  readonly #leastGain: number;
  /** The share of the objective that a unit of roughness costs. */
  readonly #fairness: number;
  #latest: { x: DesignVector; belief: Belief } | undefined;

  constructor(data: TrainingData, model: Model, failures: FailureModel, incumbent?: number) {
    const { known, space } = data;
    this.data = data;
    this.model = model;
    this.failures = failures;
    this.sign = direction(known.problem);
    this.#isLocal = strategyOf(known.method).search === 'local';
    this.isFreeForm = this.#isLocal && space.isAroundBaseline;
    this.#fairness = this.isFreeForm ? TUNING.acquisition.roughness.price : 0;
    this.objective = new Objective(known, model);
    this.incumbent = incumbent ?? this.#bestSoFar() ?? this.#lowBar();
    // The last step to a target counts, however small.
    const resolved = this.#isLocal && !space.isGrid && !hasOnlyTargets(known.problem);
    this.#leastGain = resolved ? TUNING.acquisition.leastGain * Math.abs(this.incumbent) : 0;
  }

  evaluate(xs: DesignVector[]): Scored[] {
    return xs.map((x) => {
      const { objective, slacks } = this.beliefAt(x);
      const { chance, safety } = this.failures.at(x);
      const logFeasibility = Math.log(chance) + this.objective.logChanceOfAll(slacks);
      const logImprovement = this.#worth(x, objective, logFeasibility, chance);
      const { mean, sd } = objective;
      return { x, mean, sd, logFeasibility, logImprovement, safety, score: scoreOf(logImprovement, safety) };
    });
  }

  /** A design's `logImprovement` under another belief about its objective. */
  logImprovement(x: DesignVector, objective: Estimate): number {
    return this.#worth(x, objective, this.evaluate([x])[0].logFeasibility, this.failures.at(x).chance);
  }

  /** Whether a design is predicted to beat the best so far, or else to come nearer to the limits than any. */
  isGain(x: DesignVector): boolean {
    const { objective, slacks } = this.beliefAt(x);
    if (this.data.best) return this.gain(x, objective).mean > 0;
    return (
      this.objective.missOf(slacks).mean < (1 - TUNING.acquisition.leastNearing) * (this.data.leastMiss ?? 0)
    );
  }

  /** As it would be if a design came out a little worse than predicted (Ginsbourger et al., 2010). */
  fantasize(x: DesignVector): Acquisition {
    const { model, sign } = this;
    const values = model.posterior([x])[0].map(({ mean, sd }, column) => {
      const { output } = model.columns[column];
      return mean - TUNING.acquisition.letdown * (output ? (OUTPUTS[output].better ?? 0) : sign) * sd;
    });
    const [{ mean, logFeasibility }] = this.evaluate([x]);
    const priced = this.priced(x, mean);
    const improves = sign * (priced - this.incumbent) > 0 && logFeasibility > Math.log(0.25);
    const incumbent = improves ? priced : this.incumbent;
    return new Acquisition(
      this.data,
      model.conditionedOn({ x, values }),
      this.failures.awaiting(x),
      incumbent,
    );
  }

  beliefAt(x: DesignVector): Belief {
    if (this.#latest?.x === x) return this.#latest.belief;
    const [posterior] = this.model.posterior([x]);
    const [objective, ...slacks] = this.objective.at(x, posterior);
    const columnGradients = once(() => this.model.gradient(x));
    const gradients = once(() =>
      this.objective.gradient(x, posterior, [objective, ...slacks], columnGradients()),
    );
    this.#latest = { x, belief: { objective, slacks, gradients, columnGradients } };
    return this.#latest.belief;
  }

  /** While no design meets the limits, coming nearer is worth something too, as the nearest is what is offered. */
  #worth(x: DesignVector, objective: Estimate, logFeasibility: number, chance: number): number {
    const worth = logExpectedImprovement(this.gain(x, objective)) + logFeasibility;
    const { best, leastMiss } = this.data;
    if (best || !this.#isLocal) return worth;
    const { mean, sd } = this.objective.missOf(this.beliefAt(x).slacks);
    if (mean === 0) return worth;
    const share = leastMiss
      ? logExpectedImprovement({ mean: 1 - mean / leastMiss, sd: sd / leastMiss })
      : -Math.log(1 + mean);
    const nearing =
      share + Math.log(TUNING.acquisition.nearing * chance * LOW_BAR * Math.abs(this.incumbent));
    return Math.max(worth, nearing);
  }

  /** The share of its objective that a design's roughness costs. */
  priceOf(x: DesignVector): number {
    const value = this.#fairness && this.data.space.designs.roughness(x.design).value;
    return this.#fairness * value * (1 + value / TUNING.acquisition.roughness.doubling);
  }

  priceGradient(x: DesignVector): Float64Array {
    const { designs } = this.data.space;
    const { value, gradient } = designs.roughness(x.design);
    const price = this.#fairness * (1 + (2 * value) / TUNING.acquisition.roughness.doubling);
    return gradient().map(
      (slope, axis) => price * slope * (designs.variables[axis].max - designs.variables[axis].min),
    );
  }

  /** As much of a deviation as may be counted on. */
  promising(sd: number): number {
    const most = TUNING.acquisition.mostDoubt * Math.abs(this.incumbent);
    return this.isFreeForm && most > 0 ? sd / Math.hypot(1, sd / most) : sd;
  }

  /** An objective, less what its design's roughness costs. */
  priced(x: DesignVector, objective: number): number {
    return objective - this.sign * this.priceOf(x) * Math.abs(objective);
  }

  /** By how much an objective beats the incumbent, beyond what counts for nothing. */
  gain(x: DesignVector, { mean, sd }: Estimate): Estimate {
    const least = LEAST_SD * Math.abs(this.incumbent);
    return {
      mean: this.sign * (this.priced(x, mean) - this.incumbent) - this.#leastGain,
      sd: Math.max(this.promising(sd), least),
    };
  }

  /** Confirming may have marked a better design down. Its twins would be marked down too, so it sets the bar. */
  #bestSoFar(): number | undefined {
    const { best, solved } = this.data;
    if (!best) return undefined;
    const values = [best, ...solved.filter(meetsLimits)].map((row) =>
      this.priced(row.x, this.objective.of(row)),
    );
    return greatest(values, (value) => this.sign * value);
  }

  /** While nothing is feasible any feasible design is an improvement, so the bar is set low. */
  #lowBar(): number {
    const { focus, solved } = this.data;
    const { mean, sd } = this.beliefAt(focus).objective;
    const worst = Number(
      min([mean, ...solved.map(({ objective }) => objective)], (value) => this.sign * value),
    );
    return this.sign * (worst - sd - LOW_BAR * Math.abs(worst));
  }
}
