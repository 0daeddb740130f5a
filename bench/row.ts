/** One measured figure. `met` is absent where there is no target. */
export interface BenchRow {
  name: string;
  measured: string;
  target?: string;
  met?: boolean;
}

export interface BenchOptions {
  /** The folder of outside material: reference pools, real sections and the peers' script. */
  shared: string;
}

export type Benchmark = (options: BenchOptions) => Promise<BenchRow[]>;
