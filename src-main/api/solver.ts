import { UserError } from '../../src-shared/errors.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { commandEvaluator } from '../evaluation/command-evaluator.ts';
import type { Evaluator } from '../evaluation/contract.ts';
import { bundledPoolFor, poolEvaluator } from '../evaluation/pool.ts';
import { Xfoil } from '../evaluation/xfoil.ts';
import { xfoilEvaluator } from '../evaluation/xfoil-evaluator.ts';
import { SolveStore } from '../store/solve-store.ts';

/** This machine's XFOIL with its cache, and the choice of an evaluator for a problem. */
export class Solver {
  readonly #pathSetting: () => string;
  readonly #home: string;
  #cache: SolveStore | null = null;
  #current: { path: string; xfoil: Xfoil } | null = null;

  constructor(home: string, pathSetting: () => string) {
    this.#pathSetting = pathSetting;
    this.#home = home;
  }

  xfoil(): Xfoil {
    const path = process.env.FOILWRIGHT_XFOIL || this.#pathSetting();
    this.#cache ??= new SolveStore(this.#home);
    if (this.#current?.path !== path)
      this.#current = { path, xfoil: new Xfoil({ path, cache: this.#cache }) };
    return this.#current.xfoil;
  }

  /** Where XFOIL is missing, the bundled pool answers for it if it can, unless `poolStandsIn` is false. */
  async evaluatorFor(problem: Problem, { poolStandsIn = true } = {}): Promise<Evaluator> {
    const { evaluator } = problem;
    if (typeof evaluator === 'object') return commandEvaluator(evaluator);
    if (evaluator === 'manual') throw new UserError("This problem's results are entered by hand.");
    if (evaluator === 'pool') {
      const pool = bundledPoolFor(problem);
      if (pool) return poolEvaluator(pool);
      throw new UserError(
        "Only the paper's benchmark can be looked up. Use the evaluator xfoil for this problem.",
      );
    }
    try {
      await this.xfoil().check();
      return xfoilEvaluator(this.xfoil());
    } catch (error) {
      // Only an absent XFOIL is stood in for; a broken one is reported.
      const isAbsent = error instanceof UserError && error.kind === 'not-found';
      const pool = poolStandsIn && isAbsent ? bundledPoolFor(problem) : null;
      if (!pool) throw error;
      return poolEvaluator(pool);
    }
  }

  close(): void {
    this.#cache?.close();
  }
}
