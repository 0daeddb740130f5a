import { sum } from 'd3-array';
import { clamp } from 'es-toolkit';
import { usesPrior } from '../../../src-shared/campaign/method.ts';
import { evaluatorOf } from '../../../src-shared/problem/evaluators.ts';
import { type Domain, rimOf, type Site } from '../domain.ts';
import { type Account, accountsOf } from './failure-accounts.ts';
import { type History, hasFailed, mostTelling, type Tried } from './history.ts';

const MOST_ROWS = 80;
const LEAST_CHANCE = 0.01;
/** The share of its picks that the search may lose to failures. */
const FAILURES_ALLOWED = 0.2;
/** The log odds of solving that a safe design needs: at first, at least and at most. */
const CAUTION = { first: 0.7, least: -1.5, most: 3.5 };
/** People set bounds around what they expect to work: the log of the odds on the middle against a corner. */
const LOG_ODDS_ON_MIDDLE = 1.5;
/** A design of a batch with less chance than this is taken to fail, so that the next does not share its fate. */
const DEPENDABLE = 0.75;

/** Which designs solve: what the prior expects, times what the failures so far allow. */
export class Convergence {
  readonly #history: History;
  readonly #doomed: Site[];
  readonly #expected: (site: Site) => number;
  /** None until a design has failed. */
  readonly #accounts: Account[] = [];
  readonly #leastAllowed: number;

  /** `doomed` are designs yet to be solved that are taken to fail. */
  constructor(history: History, doomed: Site[] = []) {
    const { known, domain, tried, solved, focus } = history;
    this.#history = history;
    this.#doomed = doomed;
    this.#leastAllowed = 1 / (1 + Math.exp(-cautionAfter(tried)));
    const rows = mostTelling(tried, focus, MOST_ROWS);
    const informed = usesPrior(known.method) && !evaluatorOf(known.problem).byHand;
    this.#expected = informed ? priorChance(rows) : (): number => 1;
    if (!rows.some(hasFailed)) return;

    const failing = new Set([...rows.filter(hasFailed).map(({ site }) => site), ...doomed]);
    this.#accounts = accountsOf(
      [...rows.map(({ site }) => site), ...doomed].map((site) => ({
        input: inputOf(domain, site),
        succeeded: !failing.has(site),
        // A failure that the prior foretold says little more, but while nothing solves each must count.
        luck: solved.length > 0 ? this.#expected(site) : 1,
      })),
    );
  }

  /** The chance that a design solves, and its safety: negative where that chance is not worth a run. */
  at(site: Site): { chance: number; safety: number } {
    const { allowed, lucky } = this.#odds(site);
    const chance = Math.max(Number.MIN_VALUE, lucky * this.#expected(site));
    // While all have failed no design is safe, and the search is for any that solves.
    const blind = this.#accounts.length > 0 && this.#history.solved.length === 0;
    const safety = blind
      ? chance * Math.exp(-LOG_ODDS_ON_MIDDLE * rimOf(site)) - 1
      : allowed - this.#leastAllowed;
    return { chance, safety };
  }

  /** The safety of a design, as a limit for a climb; there is none before a failure. */
  slacks(site: Site): number[] {
    return this.#accounts.length > 0 ? [this.at(site).safety] : [];
  }

  /** As it stands once this design has joined a batch. */
  awaiting(site: Site): Convergence {
    const dependable = this.#odds(site).allowed >= Math.max(DEPENDABLE, this.#leastAllowed);
    return dependable ? this : new Convergence(this.#history, [...this.#doomed, site]);
  }

  /** The chance that a design is allowed to solve, and that it also has the luck. */
  #odds(site: Site): { allowed: number; lucky: number } {
    if (this.#accounts.length === 0) return { allowed: 1, lucky: 1 };
    const input = inputOf(this.#history.domain, site);
    const shares = this.#accounts.map(({ weight, allows }) => weight * allows(input));
    return { allowed: sum(shares), lucky: sum(this.#accounts, ({ luck }, rank) => luck * shares[rank]) };
  }
}

/** Runs fail for being thin or cambered, not for one weight, so a free-form shape is placed by its features. */
function inputOf({ space, isAroundBaseline }: Domain, site: Site): Float64Array {
  if (!isAroundBaseline) return site.unit;
  return Float64Array.from(
    space.designerAxes,
    ({ name, min, max }) => (site.measures[name] - min) / (max - min),
  );
}

/**
 * The best design often lies on the edge of those that fail, where half of all picks would be lost. So each
 * failed pick raises the caution and each solved one lowers it, until the allowed share fails.
 */
function cautionAfter(tried: Tried[]): number {
  return tried
    .filter(({ observation }) => observation.chosenBy === 'optimizer')
    .reduce(
      (caution, row) =>
        clamp(caution + Number(hasFailed(row)) - FAILURES_ALLOWED, CAUTION.least, CAUTION.most),
      CAUTION.first,
    );
}

/** The prior's chance that every point solves. It is believed less if it foretold more failures than came. */
function priorChance(rows: Tried[]): (site: Site) => number {
  const foretold = (site: Site): number =>
    site.predictions.reduce((chance, { convergence }) => chance * convergence, 1);
  const failures = rows.filter(hasFailed).length;
  const credit = Math.min(1, (failures + 1) / (sum(rows, ({ site }) => 1 - foretold(site)) + 1));
  return (site) => Math.max(LEAST_CHANCE, foretold(site) ** credit);
}
