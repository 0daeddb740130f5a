import { randomBytes } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { LRUCache } from 'lru-cache';
import type { Entry } from '../../src-shared/campaign/events.ts';
import { fold } from '../../src-shared/campaign/fold.ts';
import { type CampaignSummary, summarize } from '../../src-shared/campaign/summary.ts';
import { UserError } from '../../src-shared/errors.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import type { CampaignStore } from '../store/campaign-store.ts';
import type { Attachments } from '../store/format/read.ts';
import type { Leases } from '../store/leases.ts';
import { CampaignLog } from './log.ts';

const OPEN_LOGS = 8;

/** The saved campaigns. Each has one log in this process, which only a lease holder appends to. */
export class Library {
  readonly store: CampaignStore;
  /** Emits a campaign's id whenever this process changes it. */
  readonly changes = new EventEmitter().setMaxListeners(0);
  readonly #leases: Leases;
  readonly #recent = new LRUCache<string, CampaignLog>({ max: OPEN_LOGS });
  readonly #held = new Map<string, { log: CampaignLog; holders: number }>();

  constructor(store: CampaignStore, leases: Leases) {
    this.store = store;
    this.#leases = leases;
  }

  /** Saves a whole log as a new campaign, and returns its id: `wantedId` where that is free. */
  add(
    entries: Entry[],
    attachments: Attachments = {},
    { commandAllowed = false, wantedId }: { commandAllowed?: boolean; wantedId?: string } = {},
  ): string {
    const id = wantedId && !this.store.isTaken(wantedId) ? wantedId : randomBytes(4).toString('hex');
    this.store.create(summarize(id, fold(entries)), entries, attachments, commandAllowed);
    return id;
  }

  /** The id that a person means by an id, the start of one, or a name. */
  find(reference: string): string {
    if (this.store.has(reference)) return reference;
    return meantBy(reference, this.store.summaries(), notFound(reference));
  }

  /** As `find`, in the bin. */
  findDeleted(reference: string): string {
    const missing = `The bin holds no campaign "${reference}". See: foilwright list --deleted`;
    return meantBy(reference, this.store.binned(), new UserError(missing, 'not-found'));
  }

  /** The problem as it was first stated, without the wait for a long log. */
  problem(id: string): Problem {
    if (!this.store.has(id)) throw notFound(id);
    return fold(this.store.logs.entries(id, 0, 1)).problem;
  }

  /** The log for reading, up to date with every process's appends. */
  read(id: string): CampaignLog {
    if (!this.store.has(id)) throw notFound(id);
    const known = this.#held.get(id)?.log ?? this.#recent.get(id);
    known?.catchUp(this.store.logs.entries(id, known.state.seq));
    const log =
      known ??
      new CampaignLog(this.store.logs.entries(id), {
        commit: (entry, state, attachments) => {
          this.store.append(summarize(id, state), entry, attachments);
          this.changes.emit(id);
        },
        keep: (attachments) => this.store.logs.write(id, [], attachments),
        attachment: (key) => this.store.logs.attachment(id, key),
      });
    this.#recent.set(id, log);
    return log;
  }

  /** Lends the log for appending, under the campaign's lease. */
  async change<Result>(id: string, work: (log: CampaignLog) => Result | Promise<Result>): Promise<Result> {
    const hold = this.#held.get(id) ?? { log: this.read(id), holders: 0 };
    const release = this.#leases.take(`campaign ${id}`);
    hold.holders++;
    this.#held.set(id, hold);
    try {
      return await work(this.read(id));
    } finally {
      if (--hold.holders === 0) this.#held.delete(id);
      release();
    }
  }

  isRunningElsewhere(id: string): boolean {
    return this.#leases.isHeldElsewhere(`campaign ${id}`);
  }
}

function notFound(reference: string): UserError {
  return new UserError(
    `There is no campaign "${reference}". If it was deleted, it can be restored from the bin.`,
    'not-found',
  );
}

function meantBy(reference: string, summaries: CampaignSummary[], missing: UserError): string {
  if (summaries.some(({ campaign }) => campaign === reference)) return reference;
  const matches = summaries
    .filter(
      ({ campaign, name }) => name === reference || (reference !== '' && campaign.startsWith(reference)),
    )
    .map(({ campaign }) => campaign);
  if (matches.length === 1) return matches[0];
  if (matches.length === 0) throw missing;
  throw new UserError(
    `"${reference}" could be any of ${matches.slice(0, 10).join(', ')}. Give one of these ids.`,
  );
}
