import { createOptimizer } from '../../src-main/optimizer/optimizer.ts';
import { type MethodInput, methodSchema } from '../../src-shared/campaign/method.ts';
import type { Knowledge, Observation, Outcome } from '../../src-shared/campaign/observation.ts';
import type { Coefficients, PointResult } from '../../src-shared/flow.ts';
import { assess } from '../../src-shared/problem/assess.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import { direction } from '../../src-shared/problem/objective.ts';
import { type Problem, type ProblemInput, problemSchema } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';

export const FREE = { advised: null, binding: null };

export function nacaProblem(changes: Partial<ProblemInput> = {}): Problem {
  return problemSchema.parse({
    shape: {
      family: 'naca4',
      m: { min: 1, max: 6, step: 1 },
      p: { min: 1, max: 7, step: 1 },
      t: { min: 8, max: 18, step: 1 },
    },
    points: [{ alpha: { min: 5, max: 8, step: 0.5 }, re: 1e6, ncrit: 5 }],
    objective: 'max-lift-to-drag',
    ...changes,
  });
}

export function cstProblem(changes: Partial<ProblemInput> = {}): Problem {
  return problemSchema.parse({
    shape: { family: 'cst', baseline: 'naca2409' },
    points: [{ alpha: { min: 2, max: 6 }, re: 5e5 }],
    objective: 'max-lift-to-drag',
    constraints: { thickness: { min: 0.1 } },
    ...changes,
  });
}

/** A made-up solver for one operating point; null is a failure to converge. */
export type Physics = (design: Design) => Partial<Coefficients> | null;

/** L/D peaks at 125, for NACA 4411 at 6 degrees. */
export const bowl: Physics = ({ m, p, t, alpha }) => ({
  cd:
    0.008 * Math.exp(((m - 4) / 5) ** 2 + ((p - 4) / 6) ** 2 + ((t - 11) / 10) ** 2 + ((alpha - 6) / 3) ** 2),
  cm: -0.025 * m,
});

/** A campaign without the loop around it, so that a test can step in anywhere. */
export class World {
  readonly optimizer;
  readonly known: Knowledge;
  readonly #physics: Physics;

  constructor(problem: Problem, method: MethodInput, physics = bowl, optimizer = createOptimizer()) {
    this.optimizer = optimizer;
    this.#physics = physics;
    this.known = {
      problem,
      method: methodSchema.parse(method),
      iteration: 0,
      baseline: null,
      observations: [],
      best: null,
      firstUnderBrief: 0,
      previousFit: null,
      previousBelief: null,
      previousAdvice: null,
      pastAdvice: [],
    };
  }

  get best(): Observation {
    return this.known.observations[this.known.best ?? -1];
  }

  solve(design: Design, forecast: Observation['forecast'] = null): void {
    const { known } = this;
    const result = this.#physics(design);
    const point: PointResult = result
      ? { alpha: 0, cl: 1, cd: 0.01, cm: 0, ...result, status: 'confirmed' }
      : { status: 'failed', cause: 'It did not converge.' };
    const assessed = assess(known.problem, design, [point], null);
    const misfit = assessed.status === 'feasible' && !designSpace(known.problem).holds(design);
    const outcome: Outcome = misfit ? { ...assessed, status: 'infeasible' } : assessed;
    const index = known.observations.length;
    const record = this.best?.outcome.objective;
    if (
      outcome.status === 'feasible' &&
      (!record || direction(known.problem) * (outcome.objective - record) > 0)
    ) {
      known.best = index;
    }
    known.observations.push({
      index,
      iteration: known.iteration,
      design,
      chosenBy: forecast ? 'optimizer' : 'start',
      forecast,
      evaluation: { source: 'manual', points: [point], solverRuns: 0 },
      outcome,
    });
  }

  start(count = 5): this {
    for (const design of this.optimizer.starts(this.known, count)) this.solve(design);
    this.known.iteration = 1;
    return this;
  }

  fit() {
    return this.optimizer.fit(this.known);
  }

  shortlist(steering: Parameters<typeof this.optimizer.shortlist>[2] = FREE) {
    return this.optimizer.shortlist(this.known, this.fit(), steering);
  }

  /** Stops early when nothing is left to try. */
  iterate(count: number, rank = () => this.shortlist()): this {
    for (let done = 0; done < count; done++) {
      const [first] = rank().candidates;
      if (!first) break;
      const { design, ...forecast } = first;
      this.known.previousFit = this.fit();
      this.solve(design, forecast);
      this.known.iteration++;
    }
    return this;
  }
}
