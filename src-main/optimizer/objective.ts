import type { Estimate } from '../../src-shared/campaign/forecast.ts';
import type { Knowledge } from '../../src-shared/campaign/observation.ts';
import type { Coefficients } from '../../src-shared/flow.ts';
import { fromModelled } from '../../src-shared/measures/prediction.ts';
import { addScaled, dot } from '../../src-shared/numerics/vector.ts';
import { objectiveOf } from '../../src-shared/problem/objective.ts';
import { aerodynamicMargins, pointBounds } from '../../src-shared/problem/point-bounds.ts';
import type { DesignVector } from './design-vector.ts';
import { type EstimateGradient, estimateGradients, type Posterior } from './model/model.ts';
import type { Column } from './model/outputs.ts';

/** The fraction of a standard deviation over which the measures are linearized. */
const NUDGE = 0.25;
const UNKNOWN: Coefficients = { alpha: Number.NaN, cl: Number.NaN, cd: Number.NaN, cm: Number.NaN };

/** Composes the problem's measures from a model's columns: the objective, and then each limit's slack. */
export class Objective {
  readonly #known: Knowledge;
  readonly #columns: Column[];

  constructor(known: Knowledge, columns: Column[]) {
    this.#known = known;
    this.#columns = columns;
  }

  /** Deviations follow by linearization, the columns' errors taken as independent. */
  at(x: DesignVector, posterior: Posterior): Estimate[] {
    const { problem, baseline } = this.#known;
    const modelled = this.#columns.at(0)?.output === null ? posterior[0] : null;
    if (modelled && pointBounds(problem, baseline).length === 0) return [modelled];

    const points = x.conditions.map(({ given, value }) => ({ ...UNKNOWN, [given]: value }));
    const place = (column: number, deviations: number): void => {
      const [{ output, point }, { mean, sd }] = [this.#columns[column], posterior[column]];
      if (output) points[point][output] = fromModelled(output, mean + deviations * sd);
    };
    const read = (): number[] => [
      modelled?.mean ?? objectiveOf(problem, x.design, points, baseline),
      ...aerodynamicMargins(problem, points, baseline).map(({ slack }) => slack),
    ];
    for (const column of posterior.keys()) place(column, 0);
    const means = read();
    const variances = means.map(() => 0);
    for (const column of posterior.keys()) {
      place(column, NUDGE);
      for (const [row, value] of read().entries()) variances[row] += (value - means[row]) ** 2;
      place(column, 0);
    }
    const composed = means.map((mean, row) => ({ mean, sd: Math.sqrt(variances[row]) / NUDGE }));
    return modelled ? composed.with(0, modelled) : composed;
  }

  /** A measure is any function, but a cheap one, so it is differenced along the posterior's tangent. */
  gradient(x: DesignVector, posterior: Posterior, gradients: EstimateGradient[]): EstimateGradient[] {
    return estimateGradients(x, (near) => {
      const move = addScaled(near.unit.slice(), -1, x.unit);
      const moved = posterior.map(({ mean, sd }, column) => ({
        mean: mean + dot(gradients[column].mean, move),
        sd: sd + dot(gradients[column].sd, move),
      }));
      return this.at(near, moved);
    });
  }
}
