import type { Kernel } from '../../../src-shared/campaign/forecast.ts';
import type { Site } from '../domain.ts';
import { Process } from '../gp/process.ts';
import type { Solved } from './history.ts';
import type { Output } from './outputs.ts';
import { type Scaling, standardized } from './scaling.ts';

/** One output's posterior, in its own units. */
export class Regression {
  readonly output: Output;
  /** For each of the output's points, at the site last predicted. */
  readonly means: Float64Array;
  readonly sds: Float64Array;
  readonly #process: Process;
  readonly #scaling: Scaling;

  constructor(output: Output, rows: Solved[], scaling: Scaling, kernel: Kernel) {
    this.output = output;
    this.#process = new Process(standardized(output, rows, scaling), kernel);
    this.means = new Float64Array(output.points.length);
    this.sds = new Float64Array(output.points.length);
    this.#scaling = scaling;
  }

  correlationFactor(sites: Site[]): Float64Array {
    return this.#process.correlationFactor(sites.map((site) => this.#scaling.input(site).slice()));
  }

  predict(site: Site): void {
    const sd = this.#process.predict(this.#scaling.input(site));
    for (let column = 0; column < this.means.length; column++) {
      const scale = this.#scaling.scale(site, column);
      this.means[column] = this.#scaling.centre(site, column) + scale * this.#process.means[column];
      this.sds[column] = scale * sd;
    }
  }
}
