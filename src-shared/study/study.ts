import type { AdvisorChange, Method } from '../campaign/method.ts';
import type { Usage } from '../campaign/state.ts';
import type { Coefficients } from '../flow.ts';
import type { Design } from '../problem/design.ts';
import type { Problem } from '../problem/schema.ts';

/** One method of a study, to be run `reruns` times from the starts of each seed. */
export interface Arm {
  name: string;
  experiment: string;
  method: Method;
  seeds: number[];
  reruns: number;
  /** A digest of the problem, pool and method. Results are filed under it, so unlike runs never mix. */
  recipe: string;
  /** The same for starts that a model proposes, which arms share where it is equal. */
  startsRecipe: string | null;
  /** A digest of what its file says, by which a folder knows it again under another advisor or model. */
  origin?: string;
  /** The models that its file gives to this method in particular. */
  ownModels?: Pick<Method, 'model' | 'startModel'>;
}

/** A study with every file that it names read in. It is plain data, so it is stored and crosses threads. */
export interface Study {
  name: string;
  description: string;
  problem: Problem;
  pool: { name: string; rows: { design: Design; coefficients: Coefficients }[] } | null;
  arms: Arm[];
  /** Pairs of arms, by name. */
  comparisons: string[][];
  spendingCap: number | null;
}

/** The first release and its prior, which made every run that names no others. */
export const FIRST_RELEASE = { version: '0.1.0', priorVersion: '11e8e2c9fef8' } as const;

/** What a piece of work asked of the language model. */
export interface ModelUse {
  usage: Usage;
  models: string[];
  /** How often the model's failure brought the work to a halt, whether or not it went on later. */
  modelFailures: number;
  /** The failure at which it stands; null once it is finished. */
  fault: string | null;
}

export interface StartSet extends ModelUse {
  designs: Design[];
}

export interface RunResult extends ModelUse {
  /** Who gave its advice. Older runs do not say. */
  advisors?: Method['advisor'][];
  /** The Foilwright that ended it, and the priors that it drew on. */
  version?: string;
  priorVersions?: string[];
  evaluators: string[];
  best: Design | null;
  /** The best objective after the starts, then after each further design. Null before the first. */
  bestSoFar: (number | null)[];
  /** How many of `solved` are starts. */
  starts: number;
  /** Each design along the designer's axes, with its objective if it is feasible. */
  solved: { place: number[]; objective: number | null }[];
  /** Distances between consecutive picks, with each variable scaled to [0, 1]. */
  steps: number[];
}

/** What is stored of one seed of one arm. */
export interface Repeat {
  seed: number;
  starts: StartSet | null;
  /** By rerun; null where it has not run. */
  runs: (RunResult | null)[];
  /** In US dollars, on its starts and runs, ended or not. */
  spent: number;
}

/** The model that advises or, where none does, the one that proposes the starts. */
export function mainModel({ model, startModel }: AdvisorChange): string | undefined {
  return model ?? startModel;
}

export function plannedRuns({ seeds, reruns }: Arm): number {
  return seeds.length * reruns;
}
