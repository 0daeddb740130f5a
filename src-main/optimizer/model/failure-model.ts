import { minIndex, sum } from 'd3-array';
import { clamp } from 'es-toolkit';
import { usesPrior } from '../../../src-shared/campaign/method.ts';
import { addScaled } from '../../../src-shared/numerics/vector.ts';
import { evaluatorOf } from '../../../src-shared/problem/evaluators.ts';
import { type DesignVector, rimOf } from '../design-vector.ts';
import { samplesPredicted } from '../prior-slopes.ts';
import type { SearchSpace } from '../search-space.ts';
import { TUNING } from '../tuning.ts';
import { type Explanation, explanationsOf } from './failure-explanations.ts';
import { hasFailed, mostTelling, type TrainingData, type Tried } from './training-data.ts';

const LEAST_CHANCE = 0.01;

/** Which designs solve: what the prior expects, times what the failures so far allow. */
export class FailureModel {
  readonly #data: TrainingData;
  readonly #doomed: DesignVector[];
  /** The power of the prior's chance that is believed. */
  readonly #credit: number;
  /** None until a design has failed. */
  readonly #explanations: Explanation[] = [];
  readonly #leastAllowed: number;

  /** `doomed` are designs yet to be solved that are taken to fail. */
  constructor(data: TrainingData, doomed: DesignVector[] = []) {
    const { known, space, tried, solved, focus } = data;
    this.#data = data;
    this.#doomed = doomed;
    this.#leastAllowed = 1 / (1 + Math.exp(-cautionAfter(tried)));
    const rows = mostTelling(tried, focus, TUNING.mostRows.failures);
    const informed = usesPrior(known.method) && !evaluatorOf(known.problem).byHand;
    this.#credit = informed ? creditAfter(rows) : 0;
    // XFOIL fails on some sound sections, and far from the prior's optimum a free form is worth nothing.
    const isEarly =
      informed && space.isAroundBaseline && solved.length === 0 && tried.length < TUNING.failures.patience;
    if (isEarly || !rows.some(hasFailed)) return;

    const failing = new Set([...rows.filter(hasFailed).map(({ x }) => x), ...doomed]);
    this.#explanations = explanationsOf(
      [...rows.map(({ x }) => x), ...doomed].map((x) => ({
        input: inputOf(space, x),
        succeeded: !failing.has(x),
        // A failure that the prior foretold says little more, but while nothing solves each must count.
        luck: solved.length > 0 ? this.#expected(x) : 1,
      })),
    );
  }

  /** The chance that a design solves, and its safety: negative where that chance is not worth a run. */
  at(x: DesignVector): { chance: number; safety: number } {
    const { allowed, lucky } = this.#odds(x);
    const chance = Math.max(Number.MIN_VALUE, lucky * this.#expected(x));
    const safety = this.#isBlind
      ? chance * Math.exp(-TUNING.rim.logOdds * rimOf(x)) - 1
      : allowed - this.#leastAllowed;
    return { chance, safety };
  }

  /** While all have failed no design is safe, and the search is for any that solves. */
  get #isBlind(): boolean {
    return this.#explanations.length > 0 && this.#data.solved.length === 0;
  }

  logChanceGradient(x: DesignVector): Float64Array {
    const [gradient = new Float64Array(x.unit.length)] = x.gradients((near) =>
      this.#explanations.length > 0 ? [Math.log(Math.max(Number.MIN_VALUE, this.#odds(near).lucky))] : [],
    );
    if (this.#credit === 0 || this.#expected(x) === LEAST_CHANCE) return gradient;
    for (const [point, prediction] of x.predictions.entries()) {
      const hardest = minIndex(samplesPredicted(prediction), ({ convergence }) => convergence);
      addScaled(gradient, this.#credit / prediction.convergence, x.slopes[point][hardest].convergence);
    }
    return gradient;
  }

  /** The safety of a design, as a limit for a local search; there is none before a failure. */
  slacks(x: DesignVector): number[] {
    if (this.#explanations.length === 0) return [];
    // Its gradient is differenced, so it must not ask the prior where it need not.
    return [this.#isBlind ? this.at(x).safety : this.#odds(x).allowed - this.#leastAllowed];
  }

  /** As it stands once this design has joined a batch. */
  awaiting(x: DesignVector): FailureModel {
    const dependable = this.#odds(x).allowed >= Math.max(TUNING.failures.dependable, this.#leastAllowed);
    return dependable ? this : new FailureModel(this.#data, [...this.#doomed, x]);
  }

  #expected(x: DesignVector): number {
    return this.#credit === 0 ? 1 : Math.max(LEAST_CHANCE, foretold(x) ** this.#credit);
  }

  /** The chance that a design is allowed to solve, and that it also has the luck. */
  #odds(x: DesignVector): { allowed: number; lucky: number } {
    if (this.#explanations.length === 0) return { allowed: 1, lucky: 1 };
    const input = inputOf(this.#data.space, x);
    const shares = this.#explanations.map(({ weight, allows }) => weight * allows(input));
    return { allowed: sum(shares), lucky: sum(this.#explanations, ({ luck }, rank) => luck * shares[rank]) };
  }
}

/** Runs fail for being thin or cambered, not for one weight, so a free-form shape is placed by its features. */
function inputOf({ designs, isAroundBaseline }: SearchSpace, x: DesignVector): Float64Array {
  if (!isAroundBaseline) return x.unit;
  return Float64Array.from(
    designs.designerAxes,
    ({ name, min, max }) => (x.measures[name] - min) / (max - min),
  );
}

/**
 * The best design often lies on the edge of those that fail, where half of all picks would be lost. So each
 * failed pick raises the caution and each solved one lowers it, until the allowed share fails.
 */
function cautionAfter(tried: Tried[]): number {
  const { allowed, caution } = TUNING.failures;
  return tried
    .filter(({ observation }) => observation.chosenBy === 'optimizer')
    .reduce<number>(
      (odds, row) => clamp(odds + Number(hasFailed(row)) - allowed, caution.least, caution.most),
      caution.first,
    );
}

/** The prior's chance that every point solves. */
function foretold(x: DesignVector): number {
  return x.predictions.reduce((chance, { convergence }) => chance * convergence, 1);
}

/** The prior is believed less if it foretold more failures than came. */
function creditAfter(rows: Tried[]): number {
  return Math.min(1, (rows.filter(hasFailed).length + 1) / (sum(rows, ({ x }) => 1 - foretold(x)) + 1));
}
