import type { Pause } from '../../src-shared/campaign/events.ts';
import { UserError } from '../../src-shared/errors.ts';
import type { Budget, LanguageAdvisor } from '../advisor/contract.ts';
import type { Evaluator } from '../evaluation/contract.ts';
import type { Xfoil } from '../evaluation/xfoil.ts';
import type { OptimizerPort } from '../optimizer/contract.ts';
import type { CampaignLog } from './log.ts';
import type { TimeLimit } from './time-limit.ts';

/** XFOIL as it is asked about a design outside the search, whatever the problem's evaluator. */
export type Inspector = Pick<Xfoil, 'confirmedPoints' | 'layers' | 'offDesign'>;

/** The evaluator and Claude are opened on first use, so that a missing one pauses only a step that needs it. */
export interface Parts {
  optimizer: OptimizerPort;
  evaluator(): Promise<Evaluator>;
  claude(): Promise<LanguageAdvisor>;
  /** Without it nothing is solved but the designs, as in studies and benchmarks. */
  inspector?(): Inspector;
  /** A cap that is shared with other campaigns, in place of this one's own. */
  budget?: Budget;
  timeLimit?: TimeLimit;
  /** What Claude has written of its next reply, for those who watch. It is null unless Claude deliberates. */
  thinking?: { read(): string | null; show(text: string | null): void; ended(): Promise<void> };
}

/** What each step of the loop works with. */
export interface LoopContext extends Parts {
  log: CampaignLog;
  signal: AbortSignal;
  /** An expert will read this iteration's review, so the advisor may take its time. */
  attended?: boolean;
}

/** Thrown by a step to pause the campaign. */
export class Halt extends UserError {
  readonly pause: Pause;

  constructor(cause: Pause['cause'], message: string) {
    super(message, 'unavailable');
    this.pause = { cause, message };
  }
}
