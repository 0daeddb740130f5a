import { min } from 'd3-array';
import type { Estimate, Fit } from '../../src-shared/campaign/forecast.ts';
import { strategyOf } from '../../src-shared/campaign/strategy.ts';
import { OUTPUTS } from '../../src-shared/measures/point.ts';
import { addScaled } from '../../src-shared/numerics/vector.ts';
import { direction } from '../../src-shared/problem/objective.ts';
import type { DesignVector } from './design-vector.ts';
import {
  logChancePositive,
  logChanceSlopes,
  logExpectedImprovement,
  logImprovementSlopes,
} from './gp/normal.ts';
import { FailureModel } from './model/failure-model.ts';
import { Model } from './model/model.ts';
import type { TrainingData } from './model/training-data.ts';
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

/**
 * Where runs fail, nothing corrects the model's hopes, and they would outweigh any odds. So an unsafe
 * design ranks below every safe one, by its safety alone.
 */
export function scoreOf(logImprovement: number, safety: number): number {
  return safety < 0 ? UNSAFE * (1 - safety) : logImprovement;
}

export function acquisitionOf(data: TrainingData, fit: Fit): Acquisition {
  return new Acquisition(data, new Model(data, fit), new FailureModel(data), data.best?.objective);
}

/** Constrained log expected improvement. */
export class Acquisition {
  readonly data: TrainingData;
  readonly model: Model;
  readonly failures: FailureModel;
  /** 1 when a higher objective is better, -1 when a lower one is. */
  readonly sign: 1 | -1;
  /** The objective that counts as no improvement. */
  readonly incumbent: number;
  readonly #objective: Objective;
  readonly #leastGain: number;

  constructor(data: TrainingData, model: Model, failures: FailureModel, incumbent?: number) {
    this.data = data;
    this.model = model;
    this.failures = failures;
    this.sign = direction(data.known.problem);
    this.#objective = new Objective(data.known, model);
    this.incumbent = incumbent ?? this.#lowBar();
    const resolved = strategyOf(data.known.method).search === 'local' && !data.space.isGrid;
    this.#leastGain = resolved ? TUNING.acquisition.leastGain * Math.abs(this.incumbent) : 0;
  }

  evaluate(xs: DesignVector[]): Scored[] {
    return this.model.posterior(xs).map((posterior, index) => {
      const x = xs[index];
      const [objective, ...slacks] = this.#objective.at(x, posterior);
      const { mean, sd } = objective;
      const { chance, safety } = this.failures.at(x);
      const logFeasibility = Math.log(chance) + this.#logChanceOfAll(slacks);
      const logImprovement = this.logImprovement(objective) + logFeasibility;
      return { x, mean, sd, logFeasibility, logImprovement, safety, score: scoreOf(logImprovement, safety) };
    });
  }

  /** Of a design's `logImprovement`, along the continuous axes of the unit cube. */
  gradient(x: DesignVector): Float64Array {
    const [posterior] = this.model.posterior([x]);
    const [objective, ...slacks] = this.#objective.at(x, posterior);
    const gradients = this.#objective.gradient(x, posterior, this.model.gradient(x));
    const byGain = logImprovementSlopes(this.gain(objective));
    const slopes = [{ ...byGain, mean: this.sign * byGain.mean }, ...slacks.map(logChanceSlopes)];
    const shares = [1, ...this.#ownShares(slacks)];
    const [total] = x.gradients((near) => [Math.log(this.failures.at(near).chance)]);
    for (const [row, { mean, sd }] of gradients.entries()) {
      addScaled(total, shares[row] * slopes[row].mean, mean);
      addScaled(total, shares[row] * slopes[row].sd, sd);
    }
    return total;
  }

  /** By how much an objective beats the incumbent, beyond what counts for nothing. */
  gain({ mean, sd }: Estimate): Estimate {
    const least = LEAST_SD * Math.abs(this.incumbent);
    return { mean: this.sign * (mean - this.incumbent) - this.#leastGain, sd: Math.max(sd, least) };
  }

  logImprovement(objective: Estimate): number {
    return logExpectedImprovement(this.gain(objective));
  }

  /** As it would be if a design came out a little worse than predicted (Ginsbourger et al., 2010). */
  fantasize(x: DesignVector): Acquisition {
    const { model, sign } = this;
    const values = model.posterior([x])[0].map(({ mean, sd }, column) => {
      const { output } = model.columns[column];
      return mean - TUNING.acquisition.letdown * (output ? (OUTPUTS[output].better ?? 0) : sign) * sd;
    });
    const [{ mean, logFeasibility }] = this.evaluate([x]);
    const improves = sign * (mean - this.incumbent) > 0 && logFeasibility > Math.log(0.25);
    const incumbent = improves ? mean : this.incumbent;
    return new Acquisition(
      this.data,
      model.conditionedOn({ x, values }),
      this.failures.awaiting(x),
      incumbent,
    );
  }

  #logChanceOfAll(slacks: Composed[]): number {
    return this.#ownShares(slacks).reduce(
      (log, share, row) => log + share * logChancePositive(slacks[row]),
      0,
    );
  }

  /**
   * How much of each slack's risk is its own. One that errs just as a tighter one does adds none, as along
   * a band, and one that errs apart from all of those adds all of it.
   */
  #ownShares(slacks: Composed[]): number[] {
    const rooms = slacks.map(({ mean, sd }) => mean / sd);
    return slacks.map((slack, row) => {
      let likeness = 0;
      for (let other = 0; other < slacks.length; other++) {
        const isTighter = rooms[other] < rooms[row] || (rooms[other] === rooms[row] && other < row);
        if (isTighter) likeness = Math.max(likeness, this.#objective.correlation(slack, slacks[other]));
      }
      return Math.sqrt(Math.max(0, 1 - likeness ** 2));
    });
  }

  /** While nothing is feasible any feasible design is an improvement, so the bar is set low. */
  #lowBar(): number {
    const { focus, solved } = this.data;
    const [{ mean, sd }] = this.#objective.at(focus, this.model.posterior([focus])[0]);
    const worst = Number(
      min([mean, ...solved.map(({ objective }) => objective)], (value) => this.sign * value),
    );
    return this.sign * (worst - sd - Math.abs(worst) / 10);
  }
}
