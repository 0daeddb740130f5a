import { createHash } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import PQueue from 'p-queue';
import type { Section } from '../../src-shared/airfoil/section.ts';
import type { Flow, FlowCase, PointResult, Polar } from '../../src-shared/flow.ts';
import type { Reading } from '../../src-shared/given-up/check.ts';
import type { PointLayers } from '../../src-shared/layer/layer.ts';
import type { Output } from '../../src-shared/measures/point.ts';
import { runInQueue } from './process/queue.ts';
import type { SolveCache } from './solve-cache.ts';
import { solveCases } from './xfoil/cases.ts';
import { anyPair, confirmCases, PANELLINGS } from './xfoil/confirmation.ts';
import { findInstallation, type Installation } from './xfoil/installation.ts';
import { doubtKnifeEdges } from './xfoil/knife-edge.ts';
import type { Runner } from './xfoil/ladder.ts';
import { solveLayers } from './xfoil/layer.ts';
import { type OffDesignCase, solveOffDesign } from './xfoil/off-design.ts';
import { confirmedSweep, POLAR_ALPHAS } from './xfoil/polar.ts';
import {
  DEFAULT_PANELS,
  type Freestream,
  freestreamOf,
  type Recipe,
  scriptOf,
  sectionText,
} from './xfoil/recipe.ts';
import { type Answer, runXfoil, type XfoilRun } from './xfoil/run.ts';

export interface XfoilOptions {
  /** Falls back to FOILWRIGHT_XFOIL, then to `xfoil` on the PATH. */
  path?: string;
  cache?: SolveCache;
  /** Processes at once; by default, one for each core. */
  concurrency?: number;
}

/** A result, and the number of XFOIL processes that it took. A cached solve takes none. */
export interface Counted<Result> {
  result: Result;
  solverRuns: number;
}

/** Raise it when more is read from XFOIL's output, or it is read otherwise, to retire cached answers. */
const ANSWER_FORMAT = 3;

function keyOf({ version, fingerprint }: Installation, recipe: Recipe): string {
  const parts = [
    ANSWER_FORMAT,
    version,
    fingerprint,
    recipe.stopAtFailure,
    scriptOf(recipe),
    sectionText(recipe.section),
  ];
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex');
}

/** What running the recipe would give, unless the run that was stored was cut shorter than this one needs. */
function recalled({ answers, cut }: Pick<XfoilRun, 'answers' | 'cut'>, { enough }: Recipe): Answer[] | null {
  const last = answers.findIndex((_, place) => enough?.(answers.slice(0, place + 1)));
  if (last >= 0) return answers.slice(0, last + 1);
  return cut ? null : answers;
}

/** Drives XFOIL. Every method throws a `UserError` when the program cannot work at all. */
export class Xfoil {
  readonly #path: string | undefined;
  readonly #cache: SolveCache | undefined;
  readonly #queue: PQueue;
  readonly #passes: SolveCache;
  readonly #checks = new PQueue({ concurrency: 1 });

  constructor({ path, cache, concurrency = availableParallelism() }: XfoilOptions = {}) {
    this.#path = path || process.env.FOILWRIGHT_XFOIL;
    this.#cache = cache;
    this.#passes = cache ?? new Map();
    this.#queue = new PQueue({ concurrency });
  }

  /** Finds the binary and, unless it has passed before, proves that it solves. */
  check(signal: AbortSignal = new AbortController().signal): Promise<Installation> {
    return this.#find(false, signal);
  }

  /** Proves it again: a wrapper script, or a library, can break while the file stays as it was. */
  selfTest(signal: AbortSignal): Promise<Installation> {
    return this.#find(true, signal);
  }

  /** Solves each case once, at the default panelling. */
  solve(cases: FlowCase[], signal: AbortSignal): Promise<Counted<Answer[]>> {
    return this.#counting(signal, (run) => solveCases(run, cases, DEFAULT_PANELS));
  }

  /** For a design, which a search may have chosen for a stroke of luck. */
  confirm(cases: FlowCase[], first: Answer[], signal: AbortSignal): Promise<Counted<Answer[]>> {
    return this.#counting(signal, async (run) =>
      doubtKnifeEdges(run, cases, await confirmCases(run, cases, first)),
    );
  }

  confirmBaseline(cases: FlowCase[], first: Answer[], signal: AbortSignal): Promise<Counted<Answer[]>> {
    return this.#counting(signal, (run) => confirmCases(run, cases, first, anyPair));
  }

  /** A result for each flow, in order, each solved from cold and confirmed, and with the stall if that is wanted. */
  async analyze(
    section: Section,
    flows: Flow[],
    signal: AbortSignal,
    wanted: Output[] = [],
  ): Promise<{ points: PointResult[]; solverRuns: number }> {
    const cases = flows.map((flow) => ({ section, flow, wanted }));
    const { result, solverRuns } = await this.#counting(signal, async (run) =>
      confirmCases(run, cases, await solveCases(run, cases, DEFAULT_PANELS)),
    );
    return { points: result.map(({ point }) => point), solverRuns };
  }

  async polar(
    section: Section,
    flow: Freestream,
    signal: AbortSignal,
    alphas: number[] = POLAR_ALPHAS,
  ): Promise<Polar> {
    const sweep = { section, stream: freestreamOf(flow), alphas };
    const { result } = await this.#counting(signal, (run) => confirmedSweep(run, sweep, PANELLINGS));
    return { flow: sweep.stream, points: result };
  }

  /** For a section that another solver, or a tunnel, has the results of. */
  async confirmedPoints(cases: FlowCase[], signal: AbortSignal): Promise<PointResult[]> {
    const { result } = await this.confirmBaseline(cases, (await this.solve(cases, signal)).result, signal);
    return result.map(({ point }) => point);
  }

  async layers(flowCase: FlowCase, result: PointResult, signal: AbortSignal): Promise<PointLayers> {
    return (await this.#counting(signal, (run) => solveLayers(run, flowCase, result))).result;
  }

  async offDesign(offDesign: OffDesignCase, signal: AbortSignal): Promise<Reading | null> {
    return (await this.#counting(signal, (run) => solveOffDesign(run, offDesign))).result;
  }

  /** Callers take turns, so that one self-test serves them all. */
  #find(afresh: boolean, signal: AbortSignal): Promise<Installation> {
    return runInQueue(this.#checks, signal, () =>
      findInstallation({ path: this.#path, cache: this.#passes, afresh }, signal),
    );
  }

  /** Lends `work` a runner. However the work ends, its processes have ended when this settles. */
  async #counting<Result>(
    stop: AbortSignal,
    work: (run: Runner) => Promise<Result>,
  ): Promise<Counted<Result>> {
    const finished = new AbortController();
    const signal = AbortSignal.any([stop, finished.signal]);
    setMaxListeners(0, signal);
    let installation = await this.check(signal);
    const runs: Promise<XfoilRun>[] = [];
    let suspect = false;

    const underWay = new Map<string, Promise<XfoilRun>>();

    const run: Runner = async (recipe) => {
      const key = keyOf(installation, recipe);
      const twin = underWay.has(key) && (await underWay.get(key));
      const shared = twin && !twin.broken && recalled(twin, recipe);
      if (shared) return shared;
      const cached = this.#cache?.get(key);
      const known = cached && recalled(JSON.parse(cached), recipe);
      if (known) return known;
      const running = runInQueue(this.#queue, signal, () => runXfoil(installation, recipe, signal));
      runs.push(running);
      underWay.set(key, running);
      const { answers, broken, cut } = await running;
      if (!broken) this.#cache?.set(key, JSON.stringify({ answers, cut }));
      else if (!suspect) {
        // A hang or a crash is the section's fault only if XFOIL still solves a case with a known answer.
        suspect = true;
        installation = await this.selfTest(signal);
      }
      return answers;
    };

    try {
      const result = await work(run);
      return { result, solverRuns: runs.length };
    } finally {
      finished.abort();
      await Promise.allSettled(runs);
    }
  }
}
