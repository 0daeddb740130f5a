import type { Estimate, Fit } from '../../../src-shared/campaign/forecast.ts';
import { strategyOf } from '../../../src-shared/campaign/strategy.ts';
import { addScaled, scaled } from '../../../src-shared/numerics/vector.ts';
import type { DesignVector } from '../design-vector.ts';
import { GaussianProcess } from '../gp/gaussian-process.ts';
import { TUNING } from '../tuning.ts';
import { correlationOf } from './correlation.ts';
import { fittedFor } from './fit.ts';
import { type Column, groupsOf, hasValuesOf, type Row, rowsOf } from './outputs.ts';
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
    const heard = strategyOf(data.known.method).model === 'composite' ? results : [];
    this.#groups = groups.map((group) => {
      const { columns } = group;
      const fitted = fittedFor(data, fit, group);
      const rows = rowsOf(group, results);
      const transform = transformOf(data, group, rows, fitted.onPrior);
      const imagined = fantasies.map(({ x, values }) => ({
        x,
        values: columns.map((column) => values[this.columns.indexOf(column)]),
      }));
      const sample = sampleOf(group, [...rows, ...imagined], transform);
      const process = new GaussianProcess(sample, fitted);
      const places = [...heard.keys()].filter((place) => hasValuesOf(group, heard[place]));
      for (const output of sample.outputs) {
        const byResult = new Float64Array(heard.length);
        for (const [row, surprise] of process.surprises(output.subarray(0, places.length)).entries())
          byResult[places[row]] = surprise;
        surprises.push(byResult);
      }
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
      const inputs = transform.inputGradients(x);
      const chain = (total: Float64Array, factor: number, slopes: Float64Array): Float64Array => {
        for (let at = 0; at < inputs.length; at++) addScaled(total, factor * slopes[at], inputs[at]);
        return total;
      };
      const ofSd = chain(new Float64Array(x.unit.length), 1, byInput.sd);
      return columns.map((_, column) => {
        const [scale, outcome] = [transform.outcome(x, column).sd, transform.outcomeGradient(x, column)];
        return {
          mean: chain(addScaled(outcome.mean, means[column], outcome.sd), scale, byInput.means[column]),
          sd: addScaled(scaled(outcome.sd, sd), scale, ofSd),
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
