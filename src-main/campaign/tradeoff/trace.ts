import { setImmediate as nextTurn } from 'node:timers/promises';
import { isEqual, sortBy } from 'es-toolkit';
import { beats, bestFirst, bestOf } from '../../../src-shared/campaign/best.ts';
import type { Fit } from '../../../src-shared/campaign/forecast.ts';
import { MOST_LEADERS, nextLeaders } from '../../../src-shared/campaign/leaders.ts';
import type { Observation } from '../../../src-shared/campaign/observation.ts';
import { restater } from '../../../src-shared/campaign/restate.ts';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { basisOf } from '../../../src-shared/prices/price.ts';
import type { Design } from '../../../src-shared/problem/design.ts';
import { evaluatorOf } from '../../../src-shared/problem/evaluators.ts';
import { readAt } from '../../../src-shared/problem/limit-place.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';
import { curveOf, type Level, levelsOf } from '../../../src-shared/tradeoff/curve.ts';
import { sweepFor, type TradeoffRequest } from '../../../src-shared/tradeoff/request.ts';
import { hasTradeoff, type Sweep, type Traded } from '../../../src-shared/tradeoff/sweep.ts';
import { pressuresOf } from '../attachments.ts';
import { overlookedIn } from '../contenders.ts';
import { admitted, jobFor } from '../evaluate.ts';
import type { LoopContext } from '../loop-context.ts';
import { sparing } from '../sparing.ts';
import { type Attempt, knowledgeAt, type Proposal, propose } from './propose.ts';

/** For each level; and for one that has no point of its own by then. */
export const TRIES = { usual: 3, most: 5 };
/** Earlier designs that are solved for a measure that they lack, so that the surrogate has results to learn from. */
const LEADERS = 5;

type Solving = (signal: AbortSignal) => Promise<void>;

/** One run over a sweep's levels, in waves. Between waves it keeps nothing that matters but the log. */
class Trace {
  readonly #context: LoopContext;
  readonly #sweep: Sweep;
  readonly #seq: number;
  /** The levels at which nothing more is to be gained. */
  readonly #settled = new Set<number>();
  readonly #confirmed = new Set<string>();
  #solvesLeft: number;
  #fit: Fit | undefined;

  /** The sweep is the log's latest event. */
  constructor(context: LoopContext, sweep: Sweep, solves: number) {
    this.#context = context;
    this.#sweep = sweep;
    this.#seq = context.log.state.seq;
    this.#solvesLeft = solves;
  }

  /** Returns whether every level was done, and not cut short for want of solves or overtaken. */
  async run(): Promise<boolean> {
    await this.#completeLeaders();
    await this.#completeOverlooked();
    do await this.#confirmContenders();
    while (this.#solvesLeft > 0 && (await this.#tryEachLevel()));
    return this.#solvesLeft > 0 && this.#context.log.state.tradeoff?.seq === this.#seq;
  }

  get #state(): Traded {
    const { state } = this.#context.log;
    if (hasTradeoff(state) && state.tradeoff.seq === this.#seq) return state;
    throw new UserError(
      'The curve was left unfinished, as the brief changed or another was asked for.',
      'conflict',
    );
  }

  /** Starts the solves that `plan` asks for as it goes, side by side. The first fault ends them all. */
  async #wave(
    plan: (start: (solving: Solving) => void, signal: AbortSignal) => Promise<void>,
  ): Promise<number> {
    const failed = new AbortController();
    const signal = AbortSignal.any([this.#context.signal, failed.signal]);
    const underWay: Promise<void>[] = [];
    const fail = (error: unknown): void => failed.abort(error);
    await plan((solving) => void underWay.push(solving(signal).catch(fail)), signal).catch(fail);
    await Promise.all(underWay);
    signal.throwIfAborted();
    return underWay.length;
  }

  /** Solves a design for what it lacks at a level or, with `first`, confirms it. */
  async #solve(
    there: CampaignState,
    design: Design,
    signal: AbortSignal,
    { level, first }: { level?: number; first?: Observation } = {},
  ): Promise<void> {
    const { log } = this.#context;
    const evaluator = sparing(await this.#context.evaluator(), {
      state: { ...there, reusable: there.observations },
    });
    const job = jobFor(there.problem, design);
    const solution = await (first
      ? evaluator.confirm(job, { evaluation: { ...first.evaluation, solverRuns: 0 }, pressures: [] }, signal)
      : evaluator.solve(job, signal));
    const { key } = designSpace(there.problem);
    const filedAs = there.observations.find((each) => key(each.design) === key(design))?.filedAs;
    const alone: CampaignState = {
      ...there,
      observations: [],
      pending: [
        { index: 0, iteration: 0, design, filedAs, chosenBy: 'trade-off', forecast: null, known: null },
      ],
    };
    // A result may have taken hours, so it is kept even if the brief or the sweep has changed meanwhile.
    const evaluation = admitted(alone, 0, solution);
    const restated = restater(there.problem, log.state.problem).design(design, evaluation.results);
    if (!restated) return;
    const meantFor = log.state.tradeoff?.seq === this.#seq ? level : undefined;
    log.append(
      { type: 'tradeoff-solved', design: restated, evaluation, level: meantFor },
      pressuresOf(alone, 0, solution),
    );
  }

  async #completeLeaders(): Promise<void> {
    const loosest = levelsOf(this.#state).at(-1)?.state;
    if (
      !loosest ||
      loosest.observations.filter(({ lacks, outcome }) => !lacks && outcome.objective !== null).length >=
        LEADERS
    )
      return;
    const leaders = nextLeaders({ ...loosest, judging: { leaders: Math.min(LEADERS, this.#solvesLeft) } });
    this.#solvesLeft -= leaders.length;
    await this.#wave(async (start) => {
      for (const { design } of leaders) start((signal) => this.#solve(loosest, design, signal));
    });
  }

  /** Finds the stall of designs that were spared it, and that lead at some level. */
  async #completeOverlooked(asked = new Set<number>()): Promise<void> {
    const started = await this.#wave(async (start) => {
      for (const { state } of levelsOf(this.#state).toReversed()) {
        const next = overlookedIn(state).find(({ index }) => !asked.has(index));
        if (!next || asked.size === MOST_LEADERS || this.#solvesLeft === 0) continue;
        asked.add(next.index);
        this.#solvesLeft--;
        start((signal) => this.#solve(state, next.design, signal));
      }
    });
    if (started > 0) await this.#completeOverlooked(asked);
  }

  /** Confirms whichever design would be the best at some level, until each level's best is confirmed. */
  async #confirmContenders(): Promise<void> {
    if (!evaluatorOf(this.#state.problem).repeatable) return;
    const started = await this.#wave(async (start) => {
      for (const { state } of levelsOf(this.#state)) {
        const first = bestFirst(state.problem, state.observations).at(0);
        if (!first || !beats(state.problem, first.outcome, bestOf(state))) continue;
        const key = designSpace(state.problem).key(first.design);
        if (this.#confirmed.has(key)) continue;
        this.#confirmed.add(key);
        start((signal) => this.#solve(state, first.design, signal, { first }));
      }
    });
    if (started > 0) await this.#confirmContenders();
  }

  /** The levels that get another try, outwards from the best design so that each has a neighbour to start from. */
  #open(): (Level & Attempt & { side: number })[] {
    const state = this.#state;
    const levels = levelsOf(state);
    const onCurve = curveOf(state, levels).map(({ limit }) => limit);
    const best = bestOf(state);
    const home =
      (best && readAt(state.problem, this.#sweep, this.#sweep.side, best)) || levels.at(-1)?.level || 0;
    const open = levels.flatMap((each) => {
      const tried = state.tradeoff.tries.flatMap(({ level, key }) => (level === each.level ? key : []));
      const most = onCurve.includes(each.level) ? TRIES.usual : TRIES.most;
      return tried.length < most && !this.#settled.has(each.level)
        ? { ...each, tried, side: Math.sign(each.level - home) }
        : [];
    });
    return sortBy(open, [({ level }) => Math.abs(level - home)]);
  }

  async #tryEachLevel(): Promise<boolean> {
    const { optimizer } = this.#context;
    const open = this.#open();
    if (open.length === 0) return false;
    const fit = await optimizer.fit(knowledgeAt(open[0], this.#fit));
    this.#fit = fit;
    const neighbours = new Map<number, Proposal>();
    const asked = new Set<string>();
    const started = await this.#wave(async (start, signal) => {
      for (const attempt of open) {
        await nextTurn();
        if (signal.aborted || this.#solvesLeft === 0) return;
        const { level, state, side } = attempt;
        const proposal = await propose(optimizer, attempt, fit, neighbours.get(side));
        if (!proposal) {
          this.#settled.add(level);
          continue;
        }
        neighbours.set(side, proposal);
        // On a grid, several levels may want one design.
        const key = designSpace(state.problem).key(proposal.design);
        if (asked.has(key)) continue;
        asked.add(key);
        this.#solvesLeft--;
        start((signal) => this.#solve(state, proposal.design, signal, { level }));
      }
    });
    return started > 0;
  }
}

/** The most designs that a request may have solved. */
export function solvesAllowed(
  { problem }: CampaignState,
  { solves }: Pick<TradeoffRequest, 'solves'>,
): number {
  const { cheap, lookedUp, byHand } = evaluatorOf(problem);
  if (byHand) return 0;
  return solves ?? (cheap || lookedUp ? Number.POSITIVE_INFINITY : 0);
}

/** Solves designs along a limit, beside the campaign and its budget. The same request goes on where it stopped. */
export async function traceTradeoff(context: LoopContext, request: TradeoffRequest): Promise<Traded> {
  const { log } = context;
  const sweep = sweepFor(log.state, request);
  const { tradeoff } = log.state;
  if (!isEqual([tradeoff?.sweep, tradeoff?.traced], [sweep, basisOf(log.state)])) {
    log.append({ type: 'tradeoff-asked', sweep });
    if (await new Trace(context, sweep, solvesAllowed(log.state, request)).run())
      log.append({ type: 'tradeoff-traced' });
  }
  return log.state as Traded;
}
