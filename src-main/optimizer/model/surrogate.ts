import type { Estimate, Fit } from '../../../src-shared/campaign/forecast.ts';
import { strategyOf } from '../../../src-shared/campaign/strategy.ts';
import { aerodynamicMargins } from '../../../src-shared/problem/limits.ts';
import { direction, objectiveOf } from '../../../src-shared/problem/objective.ts';
import { logChancePositive, logExpectedImprovement } from '../acquisition.ts';
import type { Site } from '../domain.ts';
import { Convergence } from './convergence.ts';
import { fittedFor } from './fit.ts';
import { type History, mostTelling, type Solved } from './history.ts';
import { type Coefficient, outputsOf, WORSE } from './outputs.ts';
import { Regression } from './regression.ts';
import { scalingOf } from './scaling.ts';

/** What the surrogate makes of one site. */
export interface Forecast extends Estimate {
  site: Site;
  /** The log of the chance that it solves and meets the aerodynamic limits. */
  logFeasibility: number;
  /** The log of its expected improvement times that chance (Gardner et al., 2014). */
  logImprovement: number;
  /** Negative where it is too likely to fail to be worth a run. */
  safety: number;
  /** What it is ranked by. */
  score: number;
}

type Loads = Solved['points'][number];

/**
 * XFOIL's drag has three digits, so in a continuous space a gain under this share of the objective
 * counts for nothing. Otherwise `auto` would spend its runs on twins of the best design.
 */
const LEAST_GAIN = 1.5e-3;
const MOST_ROWS = 160;
/** The fraction of a standard deviation over which the objective and the limits are linearized. */
const NUDGE = 0.25;
/** By how many deviations a design of a batch is taken to disappoint, which drives the next one elsewhere. */
const LETDOWN = 0.7;

/** Below the log of any expected improvement. */
const UNSAFE = -1e12;

/**
 * Where runs fail, nothing corrects the surrogate's hopes, and they would outweigh any odds. So an unsafe
 * design ranks below every safe one, by its safety alone.
 */
export function scoreOf(logImprovement: number, safety: number): number {
  return safety < 0 ? UNSAFE * (1 - safety) : logImprovement;
}

export class Surrogate {
  readonly history: History;
  /** 1 when a higher objective is better, -1 when a lower one is. */
  readonly sign: 1 | -1;
  /** The objective that counts as no improvement. */
  readonly incumbent: number;
  /** Designs that are yet to be solved, with the results imagined for them. */
  readonly believed: Solved[];
  readonly convergence: Convergence;
  readonly #fit: Fit;
  readonly #objective: Regression | undefined;
  readonly #coefficients: Regression[];
  /** The coefficients at the site last predicted. */
  readonly #loads: Loads[];
  readonly #leastGain: number;
  readonly #limited: boolean;
  readonly #liftIsGiven: boolean;

  constructor(
    history: History,
    fit: Fit,
    believed: Solved[] = [],
    incumbent?: number,
    convergence = new Convergence(history),
  ) {
    const { problem } = history.known;
    this.history = history;
    this.sign = direction(problem);
    this.#fit = fit;
    this.believed = believed;
    const rows = mostTelling(history.solved, history.focus, MOST_ROWS);
    const regressions = outputsOf(history.known).map((output) => {
      const fitted = fittedFor(history, fit, output);
      return new Regression(
        output,
        [...rows, ...believed],
        scalingOf(output, rows, history.focus, fitted.onPrior),
        fitted,
      );
    });
    this.#objective = regressions.find(({ output }) => output.name === 'objective');
    this.#coefficients = regressions.filter((regression) => regression !== this.#objective);
    this.convergence = convergence;
    this.#loads = problem.points.map(({ cl }) => ({
      alpha: 0,
      cl: typeof cl === 'number' ? cl : 0,
      cd: 1,
      cm: 0,
    }));
    this.#limited = aerodynamicMargins(problem, this.#loads).length > 0;
    this.#liftIsGiven = problem.points.some(({ cl }) => typeof cl === 'object');
    this.incumbent = incumbent ?? history.best?.objective ?? this.#lowBar();
    const continuous = strategyOf(history.known.method).search === 'local' && !history.domain.isGrid;
    this.#leastGain = continuous ? LEAST_GAIN * Math.abs(this.incumbent) : 0;
  }

  forecast(site: Site): Forecast {
    const { mean, sd } = this.estimate(site);
    const { chance, safety } = this.convergence.at(site);
    const logFeasibility = Math.log(chance) + (this.#limited ? this.#logWithinLimits() : 0);
    const logImprovement = this.logImprovement(mean, sd) + logFeasibility;
    return { site, mean, sd, logFeasibility, logImprovement, safety, score: scoreOf(logImprovement, safety) };
  }

  estimate(site: Site): Estimate {
    this.#predictLoads(site);
    if (!this.#objective) return this.#composedObjective(site);
    this.#objective.predict(site);
    return { mean: this.#objective.means[0], sd: this.#objective.sds[0] };
  }

  logImprovement(mean: number, sd: number): number {
    return logExpectedImprovement(this.sign * (mean - this.incumbent) - this.#leastGain, sd);
  }

  /** The surrogate as it would be if a site came out a little worse than predicted (Ginsbourger et al., 2010). */
  believing(site: Site): Surrogate {
    const { mean, sd, logFeasibility } = this.forecast(site);
    for (const regression of this.#coefficients) {
      this.#setAll(regression, LETDOWN * WORSE[regression.output.name as Coefficient]);
    }
    const points = this.#loads.map((loads) => ({ ...loads }));
    const row = { site, objective: mean - this.sign * LETDOWN * sd, points };
    const improves = this.sign * (mean - this.incumbent) > 0 && logFeasibility > Math.log(0.25);
    return new Surrogate(
      this.history,
      this.#fit,
      [...this.believed, row],
      improves ? mean : this.incumbent,
      this.convergence.awaiting(site),
    );
  }

  /** The Cholesky factor of the correlation between these sites' errors in the leading output. */
  correlationFactor(sites: Site[]): Float64Array | null {
    const leading = this.#objective ?? this.#coefficients.at(0);
    return leading?.correlationFactor(sites) ?? null;
  }

  /** While nothing is feasible any feasible design is an improvement, so the bar is set low. */
  #lowBar(): number {
    const { mean, sd } = this.estimate(this.history.focus);
    const worst = this.history.solved.reduce(
      (lowest, { objective }) => Math.min(lowest, this.sign * objective),
      this.sign * mean,
    );
    return this.sign * (worst - sd - Math.abs(worst) / 10);
  }

  #predictLoads(site: Site): void {
    if (this.#liftIsGiven) {
      for (const [point, { given, value }] of site.conditions.entries()) {
        if (given === 'cl') this.#loads[point].cl = value;
      }
    }
    for (const regression of this.#coefficients) {
      regression.predict(site);
      this.#setAll(regression, 0);
    }
  }

  /** The objective's deviation follows by linearization, the coefficients' errors taken as independent. */
  #composedObjective(site: Site): Estimate {
    const { problem, baseline } = this.history.known;
    const mean = objectiveOf(problem, site.design, this.#loads, baseline);
    let variance = 0;
    for (const regression of this.#coefficients) {
      for (let column = 0; column < regression.means.length; column++) {
        this.#set(regression, column, NUDGE);
        variance += (objectiveOf(problem, site.design, this.#loads, baseline) - mean) ** 2;
        this.#set(regression, column, 0);
      }
    }
    return { mean, sd: Math.sqrt(variance) / NUDGE };
  }

  /** A limit reads one point only, so all points can be nudged at once. */
  #logWithinLimits(): number {
    const { problem } = this.history.known;
    const margins = aerodynamicMargins(problem, this.#loads);
    const variances = margins.map(() => 0);
    for (const regression of this.#coefficients) {
      this.#setAll(regression, NUDGE);
      for (const [limit, { slack }] of aerodynamicMargins(problem, this.#loads).entries()) {
        variances[limit] += (slack - margins[limit].slack) ** 2;
      }
      this.#setAll(regression, 0);
    }
    return margins.reduce(
      (sum, { slack }, limit) => sum + logChancePositive(slack, Math.sqrt(variances[limit]) / NUDGE),
      0,
    );
  }

  #setAll(regression: Regression, deviations: number): void {
    for (let column = 0; column < regression.means.length; column++)
      this.#set(regression, column, deviations);
  }

  #set({ output, means, sds }: Regression, column: number, deviations: number): void {
    const value = means[column] + deviations * sds[column];
    const loads = this.#loads[output.points[column]];
    const name = output.name as Coefficient;
    if (name === 'logCd') loads.cd = Math.exp(value);
    else loads[name] = value;
  }
}
