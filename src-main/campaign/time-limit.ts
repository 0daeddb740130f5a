import { max, min } from 'd3-array';
import type { Evaluator } from '../evaluation/contract.ts';

/** In milliseconds. The closing check is left its time only out of a limit that can spare it. */
const CHECK = { takes: 1000, leastLimit: 8000 };
const RECENT = 3;
/** The first contender may not hold. */
const CONFIRMATIONS_ALLOWED_FOR = 2;

export const OUT_OF_TIME = 'The time limit is reached. Everything solved so far is saved.';

/** Ends a run by a set time, and learns from the run what still fits before then. */
export class TimeLimit {
  /** Aborts when the time is up. */
  readonly signal: AbortSignal;
  /** Whether time is kept for the closing check. */
  readonly allowsCheck: boolean;
  readonly #deadline: number;
  readonly #now: () => number;
  /** How long each design took, from its search to its first result. */
  readonly #laps: number[] = [];
  #lapBegan: { at: number; designs: number } | null = null;
  readonly #confirmations: number[] = [];

  constructor(milliseconds: number, now: () => number = () => performance.now()) {
    this.signal = AbortSignal.timeout(Math.max(0, Math.floor(milliseconds)));
    this.#now = now;
    this.allowsCheck = milliseconds >= CHECK.leastLimit;
    this.#deadline = now() + milliseconds - (this.allowsCheck ? CHECK.takes : 0);
  }

  /** The evaluator, with its confirmations timed. */
  timing(evaluator: Evaluator): Evaluator {
    return {
      solve: (job, signal) => evaluator.solve(job, signal),
      confirm: async (job, first, signal) => {
        const began = this.#now();
        const solution = await evaluator.confirm(job, first, signal);
        const took = this.#now() - began;
        this.#confirmations.push(took);
        if (this.#lapBegan) this.#lapBegan.at += took;
        return solution;
      },
    };
  }

  /** Notes that a search begins, with so many designs solved. */
  beginLap(designs: number): void {
    const [before, at] = [this.#lapBegan, this.#now()];
    if (before && designs > before.designs) this.#laps.push((at - before.at) / (designs - before.designs));
    this.#lapBegan = { at, designs };
  }

  /** Whether a slow design would leave no time to confirm the designs that wait for it. */
  get isShort(): boolean {
    const slowest = (times: number[]): number => max(times.slice(-RECENT)) ?? 0;
    return this.#left < slowest(this.#laps) + CONFIRMATIONS_ALLOWED_FOR * slowest(this.#confirmations);
  }

  /** Whether even a quick design would not be solved and confirmed in time. */
  get isSpent(): boolean {
    const quickest = (times: number[]): number => min(times.slice(-RECENT)) ?? 0;
    return this.#left < quickest(this.#laps) + quickest(this.#confirmations);
  }

  get #left(): number {
    return this.#deadline - this.#now();
  }
}
