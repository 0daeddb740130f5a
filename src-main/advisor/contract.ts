import type { BriefChange } from '../../src-shared/brief-change/schema.ts';
import type { Advice, Belief, ModelCall, StartNode, Transcript } from '../../src-shared/campaign/advice.ts';
import type { CampaignEvent } from '../../src-shared/campaign/events.ts';
import type { Estimate, Survey } from '../../src-shared/campaign/forecast.ts';
import type { Knowledge } from '../../src-shared/campaign/observation.ts';
import type { ClaimTest } from '../../src-shared/campaign/state.ts';
import type { Trials } from '../../src-shared/claims/trial.ts';
import { UserError } from '../../src-shared/errors.ts';
import type { PointLayers } from '../../src-shared/layer/layer.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import type { Region } from '../../src-shared/problem/region.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import type { Conversation, Said } from './conversation.ts';

/** The greatest cost of a call in US dollars: with the shortest limit on its reply that is of use, and with the full one. */
export interface Quote {
  least: number;
  most: number;
}

/** Sets money aside for calls. Amounts are US dollars. */
export interface Budget {
  /** Resolves with the amount set aside. It may wait for other calls, and rejects at the cap. */
  reserve(quote: Quote): Promise<number>;
  /** Called once the call's own cost is logged. */
  release(dollars: number): void;
}

/** The account of a campaign's calls. */
export interface Ledger {
  budget: Budget;
  kept(key: string): { model: string; text: string } | null;
  /** Logs an event, and returns its sequence number. */
  record(event: CampaignEvent, transcript?: Transcript): number;
}

/** What takes too long for an unattended iteration. */
export interface CloseLook {
  trials(): Promise<Trials | null>;
  /** A design's boundary layer at each point; null where XFOIL is not the one to ask, or cannot be. */
  layers(index: number): Promise<PointLayers[] | null>;
}

/** Whoever pays for a call, and can stop it. */
export interface Caller {
  signal: AbortSignal;
  /** The model that is chosen now, which may differ from one call to the next. */
  model(purpose: ModelCall['purpose']): string;
  ledger: Ledger;
}

/** What a campaign lends its advisor for one piece of work. */
export interface Consultation extends Caller {
  known: Knowledge;
  survey(): Promise<Survey>;
  tests: ClaimTest[];
  /** Null unless an expert will read the review. */
  closeLook: CloseLook | null;
}

export interface Advisor {
  /** The joint update of hypothesis and region. */
  advise(consultation: Consultation): Promise<Advice>;
  /** One estimate for each design, or null from an advisor that knows no more than the surrogate. */
  predict(consultation: Consultation, belief: Belief, designs: Design[]): Promise<Estimate[] | null>;
}

/** A question of the expert's, and the answer that it got. */
export interface Exchange {
  question: string;
  answer: string;
}

export interface Answer {
  answer: string;
  /** What the words ask of the brief. It is known to apply, and to make a difference. */
  change: BriefChange | null;
}

export interface LanguageAdvisor extends Advisor {
  /** Runs the method's topology. The last node's designs are the starts, not yet snapped. */
  proposeStarts(consultation: Consultation, count: number): Promise<StartNode[]>;
  takeTurn(caller: Caller, conversation: Conversation): Promise<Said | null>;
  regionFromText(consultation: Consultation, text: string): Promise<Region>;
  /** `brief` is the problem as the expert stated it, without the lock. */
  answer(
    consultation: Consultation,
    question: string,
    earlier?: Exchange[],
    brief?: Problem,
  ): Promise<Answer>;
}

export interface ClaudeConnection {
  apiKey: string;
  baseUrl: string | undefined;
  /** Needed only by a key that spans workspaces. */
  workspaceId?: string;
  /** Whether the address is the environment's, and so the one that its ANTHROPIC_CUSTOM_HEADERS are for. */
  isEnvironmentsAddress?: boolean;
  /** The longest silence, before a reply or within one. */
  timeoutSeconds: number;
}

/** Asked before every request, so that a removed key or a new address holds at once. What it throws ends the call. */
export type Connect = () => Promise<ClaudeConnection>;

/** The model could not be reached, or gave an unusable reply twice. */
export class AdvisorError extends UserError {
  constructor(message: string, options?: ErrorOptions) {
    super(message, 'unavailable', options);
  }
}
