import { pick } from 'es-toolkit';
import type { Proposal } from '../brief-change/schema.ts';
import type { Claim, Ruling } from '../claims/claim.ts';
import type { Evaluation, LoggedEvaluation } from '../evaluation.ts';
import type { Check } from '../given-up/check.ts';
import type { Price } from '../prices/price.ts';
import type { Design } from '../problem/design.ts';
import type { Region } from '../problem/region.ts';
import type { Problem } from '../problem/schema.ts';
import type { Tradeoff } from '../tradeoff/sweep.ts';
import type { Advice, ModelCall, SentCall, StartNode } from './advice.ts';
import type { Deliberation } from './deliberation.ts';
import type { Edit, KnownResult, Pause } from './events.ts';
import type { Method } from './method.ts';
import type { Observation } from './observation.ts';
import type { Wait } from './wait.ts';

/** A design that is chosen and not yet folded in. */
export interface PendingDesign
  extends Omit<Observation, 'evaluation' | 'outcome' | 'lacks' | 'cannotBeCompleted'> {
  /** An imported or reused result that does not count yet: it may need confirming, or the baseline's. */
  known: Evaluation | null;
}

/** One iteration. The advisor's proposal and the expert's edit are kept apart. */
export interface Round {
  iteration: number;
  /** The event that opened it, to which its fit is attached. */
  seq: number;
  /** Null under `gp-only`. */
  advice: Advice | null;
  /** The expert chose to go on without Claude here. */
  withoutAdvisor: boolean;
  /** The locked region as the round opened. */
  lock: Region | null;
  /** The event that opened the review. An answer names it, and the shortlist is attached to it. */
  review: { seq: number } | null;
  answer: { by: 'expert' | 'unattended'; edit: Edit; searchOnly?: true } | null;
  /** The design against which its options were named as it was answered. */
  reference?: number;
  /** The event to which the shortlist as ranked after an edit is attached. */
  reranked: { seq: number } | null;
  /** The indices of its designs; null until they are chosen. */
  chosen: number[] | null;
}

export interface Usage {
  calls: number;
  inputTokens: number;
  cachedTokens: number;
  outputTokens: number;
  /** In US dollars. */
  cost: number;
}

export interface Logged {
  seq: number;
  at: string;
}

/** A problem as it was stated. */
export interface Brief extends Logged {
  problem: Problem;
  /** The index of the first design that could be chosen under it. */
  firstDesign: number;
}

/** A change to the brief, and what the expert said to it. */
export interface ProposedChange extends Logged, Proposal {
  /** The brief that it was proposed for or, once it is accepted, applied to. */
  brief: Problem;
  /** Null while it waits. */
  accepted: boolean | null;
}

/** A claim, and the pair of designs that tests it. */
export interface ClaimTest extends Logged {
  /** The iteration that was being prepared. */
  iteration: number;
  claim: Claim;
  /** Without the change, and with it. */
  pair: [before: Pick<Observation, 'index' | 'design'>, after: Pick<Observation, 'index' | 'design'>];
  /** The limit that barred the change, so that the first of the pair has the opposite one. */
  blockedBy: string | null;
  /** The brief that it was posed under, and the baseline's results there. */
  problem: Problem;
  baseline: Evaluation['points'] | null;
  /** Null until both designs have results. */
  ruling: Ruling | null;
}

/** A campaign as of one event: the fold of its log up to there. */
export interface CampaignState {
  seq: number;
  name: string;
  createdAt: string;
  updatedAt: string;
  /** The brief in force, without the lock: see `problemInForce`. */
  problem: Problem;
  /** Each brief that the campaign has had, the present one last. */
  briefs: Brief[];
  proposals: ProposedChange[];
  method: Method;
  /** Each prior that the campaign has drawn on, the present one last. */
  priorVersions: string[];
  /** The campaign that this one was forked from, and the last event that they share. */
  parent: { campaign: string; seq: number } | null;
  /** Results that are none of its designs': a parent's later ones, and those of trade-off curves. */
  reusable: KnownResult[];
  /** The free angles and lifts at which the baseline is solved; null leaves them neutral. */
  baselineSettings: Design | null;
  baseline: Evaluation | null;
  /** Its results under earlier briefs, while they do not suffice for this one. */
  formerBaseline: LoggedEvaluation | null;
  /** Starts that a model proposed; `seq` names their review. */
  proposedStarts: { seq: number; nodes: StartNode[]; designs: Design[] } | null;
  startsChosen: boolean;
  /** Both are in the order of the designs' numbers. Look one up with `designs.ts`, not by its place. */
  observations: Observation[];
  pending: PendingDesign[];
  /** The index of the best feasible, confirmed observation. */
  best: number | null;
  /** The latest check away from the brief, which may be of an earlier best. `givenUpIn` reads it. */
  check: Check | null;
  /** The latest prices of the limits, and what they rest on. `pricesIn` reads them. */
  pricing: { basis: unknown[]; prices: Price[] } | null;
  tradeoff: Tradeoff | null;
  /** How many more designs may be chosen after the starts. */
  remaining: number;
  /** The expert gave up what remained, and has added none since. */
  finishedEarly: boolean;
  rounds: Round[];
  tests: ClaimTest[];
  deliberations: Deliberation[];
  /** The bounds that the expert set and locked. */
  lock: Region | null;
  /** False for a lock that was set as `searchOnly`, until the expert changes it. */
  lockIsLimit: boolean;
  /** Designs before this one were chosen under other bounds or limits on their shape. */
  firstWithinLimits: number;
  /** The brief or the lock has changed, and the best is yet to be settled. So many more leaders may be solved. */
  judging: { leaders: number } | null;
  /** The designs' indices, best first, under the briefs before this one. */
  formerRanking: number[];
  /** How the designs stood at the end of each earlier brief or lock. */
  superseded: Standing[];
  pause: Pause | null;
  /** Claude is skipped until the next designs are chosen. */
  withoutAdvisor: boolean;
  /** Failures before this design were seen by the expert, who went on. */
  failuresCountFrom: number;
  solverRuns: number;
  usage: Usage;
  calls: (Logged & ModelCall & { iteration: number })[];
  callsUnderWay: { seq: number; call: SentCall }[];
  /** The latest wait before a retry, which may be over. */
  wait: Wait | null;
  notes: (Logged & { text: string; design: number | null })[];
  questions: (Logged & { question: string; answer: string })[];
  corrections: (Logged & { subject: number | 'baseline'; before: Evaluation })[];
}

const STANDING = [
  'problem',
  'briefs',
  'lock',
  'lockIsLimit',
  'firstWithinLimits',
  'baseline',
  'observations',
  'best',
] as const;
type Standing = { [Field in (typeof STANDING)[number]]: CampaignState[Field] };

/** `superseded`, with the designs as they stand now. */
export function superseding(state: CampaignState): Standing[] {
  return [...state.superseded, pick(state, STANDING)];
}

/** The brief as the expert stated it. `problem` differs only where the baseline gives no drag to divide by. */
export function briefOf({ briefs }: Pick<CampaignState, 'briefs'>): Problem {
  return briefs[briefs.length - 1].problem;
}
