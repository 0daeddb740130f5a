import { mean, sum } from 'd3-array';
import type { Kernel } from '../../../src-shared/campaign/forecast.ts';
import type { Site } from '../domain.ts';
import { Process, type Sample } from '../gp/process.ts';
import { T } from '../tuning.ts';
import type { Solved } from './history.ts';
import { type Output, observed, USUAL_SPREAD } from './outputs.ts';

/** An output is its centre plus its scale times a process of about unit variance. */
export interface Scaling {
  centre(site: Site, column: number): number;
  scale(site: Site, column: number): number;
}

const LEAST_SPREAD = 1e-4;

/** By the prior's prediction and its own estimate of its error, or else by the results' mean and spread. */
export function scalingOf(output: Output, rows: Solved[], onPrior: boolean): Scaling {
  const { name, points } = output;
  if (onPrior && name !== 'objective') {
    return {
      centre: (site, column) => site.predictions[points[column]][name],
      scale: (site, column) => Math.max(LEAST_SPREAD, site.predictions[points[column]].spread[name]),
    };
  }
  const columns = points.map((point) => rows.map((row) => observed(output, row, point)));
  const centres = columns.map((values) => mean(values) ?? (name === 'logCd' ? Math.log(0.01) : 0));
  const scales = columns.map((values, column) => {
    const squares = sum(values, (value) => (value - centres[column]) ** 2);
    if (name !== 'objective')
      return Math.sqrt((squares + (USUAL_SPREAD[name] * USUAL) ** 2) / (values.length + 1));
    return Math.sqrt(squares / values.length) || Math.abs(centres[column]) / 10 || 1;
  });
  return { centre: (_, column) => centres[column], scale: (_, column) => scales[column] };
}
const USUAL = T('USUAL', 0.5);

export function standardized(output: Output, rows: Solved[], { centre, scale }: Scaling): Sample {
  return {
    inputs: rows.map(({ site }) => site.unit),
    outputs: output.points.map((point, column) =>
      Float64Array.from(
        rows.map(
          (row) => (observed(output, row, point) - centre(row.site, column)) / scale(row.site, column),
        ),
      ),
    ),
  };
}

/** One output's posterior, in its own units. */
export class Regression {
  readonly output: Output;
  readonly process: Process;
  /** For each of the output's points, at the site last predicted. */
  readonly means: Float64Array;
  readonly sds: Float64Array;
  readonly #scaling: Scaling;

  constructor(output: Output, rows: Solved[], scaling: Scaling, kernel: Kernel) {
    this.output = output;
    this.process = new Process(standardized(output, rows, scaling), kernel);
    this.means = new Float64Array(output.points.length);
    this.sds = new Float64Array(output.points.length);
    this.#scaling = scaling;
  }

  predict(site: Site): void {
    const sd = this.process.predict(site.unit);
    for (let column = 0; column < this.means.length; column++) {
      const scale = this.#scaling.scale(site, column);
      this.means[column] = this.#scaling.centre(site, column) + scale * this.process.means[column];
      this.sds[column] = scale * sd;
    }
  }
}
