import { mapValues } from 'es-toolkit';
import type { CampaignEvent, Entry } from '../../src-shared/campaign/events.ts';
import { fold } from '../../src-shared/campaign/fold.ts';
import type { Method } from '../../src-shared/campaign/method.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { UserError } from '../../src-shared/errors.ts';
import { refiled } from '../../src-shared/evaluation.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import type { Attachments } from '../store/format/read.ts';
import { type EventAttachments, eventKey } from './attachments.ts';

export interface LogStorage {
  /** Makes an entry durable, or throws. `state` is the fold with it. */
  commit(entry: Entry, state: CampaignState, attachments: Attachments): void;
  /** Saves attachments that belong to no event. Without it, they are not saved. */
  keep?(attachments: Attachments): void;
  /** Null where there is none. */
  attachment(key: string): unknown;
}

/** Saves nothing, and gathers the attachments in `kept`. */
export function memoryStorage(kept: Attachments = {}): LogStorage {
  return {
    commit: (_entry, _state, attachments) => Object.assign(kept, attachments),
    keep: (attachments) => Object.assign(kept, attachments),
    attachment: (key) => kept[key] ?? null,
  };
}

export function stamped<Event extends CampaignEvent>(seq: number, event: Event): Entry & { event: Event } {
  return { seq, at: new Date().toISOString(), event };
}

/** A campaign's events and their fold. An event is committed before anything can act on it. */
export class CampaignLog {
  readonly entries: Entry[];
  #state: CampaignState;
  /** The past step last asked for, which a drag in replay asks for again at every move. */
  #past?: CampaignState;
  readonly #storage: LogStorage;

  constructor(entries: Entry[], storage: LogStorage) {
    this.entries = entries;
    this.#state = fold(entries);
    this.#storage = storage;
  }

  /** A campaign that is not saved, as studies and benchmarks run by the thousand. */
  static inMemory(
    problem: Problem,
    method: Method,
    priorVersion: string | null = null,
    kept?: Attachments,
  ): CampaignLog {
    return new CampaignLog(
      [stamped(1, { type: 'created', problem, method, priorVersion })],
      memoryStorage(kept),
    );
  }

  get state(): CampaignState {
    return this.#state;
  }

  stateAt(seq: number): CampaignState {
    if (seq >= this.#state.seq) return this.#state;
    if (this.#past?.seq !== seq) this.#past = fold(this.entries.slice(0, seq));
    return this.#past;
  }

  append(event: CampaignEvent, attachments: Attachments = {}): void {
    const entry = stamped(this.#state.seq + 1, event);
    const state = fold([entry], this.#state);
    this.#storage.commit(entry, state, this.#withStored(attachments));
    this.entries.push(entry);
    this.#state = state;
  }

  /** A design's lists keep what they hold for other flows, as a new brief or a curve may solve only some. */
  #withStored(attachments: Attachments): Attachments {
    return mapValues(attachments, (part, key) => {
      const stored = Array.isArray(part) && this.#storage.attachment(key);
      return Array.isArray(part) && Array.isArray(stored) ? refiled(part, stored) : part;
    });
  }

  /** Attaches each part to the event. */
  appendWith(event: CampaignEvent, parts: Partial<EventAttachments>): void {
    const present = Object.entries(parts).filter(([, part]) => part !== undefined);
    this.append(
      event,
      Object.fromEntries(present.map(([kind, part]) => [eventKey(kind, this.#state.seq + 1), part])),
    );
  }

  attached<Kind extends keyof EventAttachments>(
    kind: Kind,
    { seq }: { seq: number },
  ): EventAttachments[Kind] {
    const part = this.#storage.attachment(eventKey(kind, seq));
    if (!part) throw new UserError(`Step ${seq} of the campaign has no ${kind}.`, 'not-found');
    return part as EventAttachments[Kind];
  }

  /** For what belongs to a design and can be solved again, so that it needs neither an event nor the lease. */
  keep(attachments: Attachments): void {
    this.#storage.keep?.(attachments);
  }

  kept<Value>(key: string): Value | null {
    return this.#storage.attachment(key) as Value | null;
  }

  /** Takes in what another process has committed. */
  catchUp(entries: Entry[]): void {
    if (entries.length === 0) return;
    this.#state = fold(entries, this.#state);
    for (const entry of entries) this.entries.push(entry);
  }
}
