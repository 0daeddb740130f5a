import type { CampaignEvent, Entry } from '../../src-shared/campaign/events.ts';
import { fold } from '../../src-shared/campaign/fold.ts';
import type { Method } from '../../src-shared/campaign/method.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import type { Attachments } from '../store/format/read.ts';

/** Makes an entry durable, or throws. `state` is the fold with it. */
type Commit = (entry: Entry, state: CampaignState, attachments: Attachments) => void;

export function stamped(seq: number, event: CampaignEvent): Entry {
  return { seq, at: new Date().toISOString(), event };
}

/** A campaign's events and their fold. An event is committed before anything can act on it. */
export class CampaignLog {
  readonly entries: Entry[];
  #state: CampaignState;
  readonly #commit: Commit;

  constructor(entries: Entry[], commit: Commit) {
    this.entries = entries;
    this.#state = fold(entries);
    this.#commit = commit;
  }

  /** A campaign that is not saved, as studies and benchmarks run by the thousand. */
  static inMemory(problem: Problem, method: Method, priorVersion: string | null = null): CampaignLog {
    return new CampaignLog([stamped(1, { type: 'created', problem, method, priorVersion })], () => {});
  }

  get state(): CampaignState {
    return this.#state;
  }

  stateAt(seq: number): CampaignState {
    return seq >= this.#state.seq ? this.#state : fold(this.entries.slice(0, seq));
  }

  append(event: CampaignEvent, attachments: Attachments = {}): void {
    const entry = stamped(this.#state.seq + 1, event);
    const state = fold([entry], this.#state);
    this.#commit(entry, state, attachments);
    this.entries.push(entry);
    this.#state = state;
  }

  /** Takes in what another process has committed. */
  catchUp(entries: Entry[]): void {
    if (entries.length === 0) return;
    this.#state = fold(entries, this.#state);
    for (const entry of entries) this.entries.push(entry);
  }
}
