import { chunk } from 'es-toolkit';
import type { Estimate, Fit } from '../../../src-shared/campaign/forecast.ts';
import { strategyOf } from '../../../src-shared/campaign/strategy.ts';
import { addScaled } from '../../../src-shared/numerics/vector.ts';
import type { DesignVector } from '../design-vector.ts';
import { GaussianProcess } from '../gp/gaussian-process.ts';
import { TUNING } from '../tuning.ts';
import { correlationOf } from './correlation.ts';
import { fittedFor } from './fit.ts';
import { type Column, groupsOf, type Row, rowsOf } from './outputs.ts';
import { mostTelling, type TrainingData } from './training-data.ts';
import { sampleOf, type Transform, transformOf } from './transform.ts';

/** At one design: a normal belief about each of the model's columns. */
export type Posterior = Estimate[];

/** Of an estimate, along the axes of the unit cube. */
export interface EstimateGradient {
  mean: Float64Array;
  sd: Float64Array;
}

interface GroupModel {
  columns: Column[];
  transform: Transform;
  process: GaussianProcess;
}

/** What the results and the prior say of the outputs. It knows nothing of what is wanted of them. */
export class Model {
  readonly columns: Column[];
  /** Designs that are yet to be solved, with the values imagined for them. */
  readonly fantasies: Row[];
  /** Between the columns' errors at any one design. */
  readonly correlation: number[][];
  readonly #data: TrainingData;
  readonly #fit: Fit;
  readonly #groups: GroupModel[];

  constructor(data: TrainingData, fit: Fit, fantasies: Row[] = []) {
    const groups = groupsOf(data.known);
    const results = mostTelling(data.solved, data.focus, TUNING.mostRows.posterior);
    this.columns = groups.flatMap(({ columns }) => columns);
    this.fantasies = fantasies;
    this.#data = data;
    this.#fit = fit;
    const surprises: Float64Array[] = [];
    const heard = strategyOf(data.known.method).model === 'composite' ? results.length : 0;
    this.#groups = groups.map((group) => {
      const { columns } = group;
      const fitted = fittedFor(data, fit, group);
      const rows = rowsOf(group, results);
      const transform = transformOf(group, rows, data.focus, fitted.onPrior);
      const imagined = fantasies.map(({ x, values }) => ({
        x,
        values: columns.map((column) => values[this.columns.indexOf(column)]),
      }));
      const sample = sampleOf(group, [...rows, ...imagined], transform);
      const process = new GaussianProcess(sample, fitted);
      surprises.push(...sample.outputs.map((output) => process.surprises(output.subarray(0, heard))));
      return { columns, transform, process };
    });
    this.correlation = correlationOf(this.columns, surprises);
  }

  posterior(xs: DesignVector[]): Posterior[] {
    return xs.map((x) => {
      // Whole grids pass through here, and a growing array costs more than the process does.
      const posterior: Posterior = Array(this.columns.length);
      let at = 0;
      for (const { transform, process } of this.#groups) {
        const { means, sd } = process.posterior(transform.input(x));
        for (let column = 0; column < means.length; column++) {
          const outcome = transform.outcome(x, column);
          posterior[at++] = { mean: outcome.mean + outcome.sd * means[column], sd: outcome.sd * sd };
        }
      }
      return posterior;
    });
  }

  /** Of each column's posterior: the process's analytic gradient, chained through the transform's. */
  gradient(x: DesignVector): EstimateGradient[] {
    return this.#groups.flatMap(({ columns, transform, process }) => {
      const input = transform.input(x);
      const [{ means, sd }, byInput] = [process.posterior(input), process.gradient(input)];
      const inputs = x.gradients((near) => [...transform.input(near)]);
      const chained = (slopes: Float64Array, factor: number): Float64Array =>
        inputs.reduce(
          (sum, row, at) => addScaled(sum, factor * slopes[at], row),
          new Float64Array(x.unit.length),
        );
      const outcomes = estimateGradients(x, (near) => columns.map((_, at) => transform.outcome(near, at)));
      return outcomes.map((outcome, column) => {
        const scale = transform.outcome(x, column).sd;
        const shift = addScaled(outcome.mean, means[column], outcome.sd);
        return {
          mean: addScaled(chained(byInput.means[column], scale), 1, shift),
          sd: addScaled(chained(byInput.sd, scale), sd, outcome.sd),
        };
      });
    });
  }

  /** The model as it would be if a design came out with these values. */
  conditionedOn(fantasy: Row): Model {
    return new Model(this.#data, this.#fit, [...this.fantasies, fantasy]);
  }

  /** The Cholesky factor of the correlation between these designs' errors in the leading output. */
  correlationFactor(xs: DesignVector[]): Float64Array | null {
    const leading = this.#groups.at(0);
    return leading?.process.correlationFactor(xs.map(leading.transform.input)) ?? null;
  }
}

export function estimateGradients(
  x: DesignVector,
  read: (x: DesignVector) => Estimate[],
): EstimateGradient[] {
  const rows = x.gradients((near) => read(near).flatMap(({ mean, sd }) => [mean, sd]));
  return chunk(rows, 2).map(([mean, sd]) => ({ mean, sd }));
}
