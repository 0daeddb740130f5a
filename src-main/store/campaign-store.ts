import { attempt } from 'es-toolkit';
import type { Entry } from '../../src-shared/campaign/events.ts';
import { fold } from '../../src-shared/campaign/fold.ts';
import { type CampaignSummary, summarize } from '../../src-shared/campaign/summary.ts';
import { UserError } from '../../src-shared/errors.ts';
import type { Database } from './database.ts';
import type { Attachments } from './format/read.ts';
import { LogStore } from './log-store.ts';

export interface BinnedCampaign extends CampaignSummary {
  deletedAt: string;
  keptUntil: string;
}

interface SummaryRow {
  id: string;
  summary: string;
}

const DAYS_IN_BIN = 30;

/** The saved campaigns: their logs, and what this machine knows of each. */
export class CampaignStore {
  readonly logs: LogStore;
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
    this.logs = new LogStore(database, (id, state) =>
      database.run('UPDATE campaigns SET summary = ? WHERE id = ?', JSON.stringify(summarize(id, state)), id),
    );
    // So that the list is up to date. A log that is refused says why when its campaign is opened.
    for (const { id } of database.rows<{ id: string }>('SELECT id FROM campaigns'))
      attempt(() => this.logs.open(id));
  }

  create(
    summary: CampaignSummary,
    entries: Entry[],
    attachments: Attachments,
    commandAllowed: boolean,
  ): void {
    this.#database.transaction(() => {
      this.#database.run(
        'INSERT INTO campaigns (id, seq, summary, command_allowed) VALUES (?, ?, ?, ?)',
        summary.campaign,
        entries.length,
        JSON.stringify(summary),
        Number(commandAllowed),
      );
      this.logs.write(summary.campaign, entries, attachments);
    });
  }

  /** Refuses an entry that does not directly follow the last one stored. */
  append(summary: CampaignSummary, entry: Entry, attachments: Attachments): void {
    this.#database.transaction(() => {
      const followed = this.#database.run(
        'UPDATE campaigns SET seq = ?, summary = ? WHERE id = ? AND seq = ?',
        entry.seq,
        JSON.stringify(summary),
        summary.campaign,
        entry.seq - 1,
      );
      if (!followed)
        throw new UserError('Another process has changed this campaign. Open it again.', 'conflict');
      this.logs.write(summary.campaign, [entry], attachments);
    });
  }

  /** Most recently changed first. */
  summaries(): CampaignSummary[] {
    return this.#database
      .rows<SummaryRow>('SELECT id, summary FROM campaigns WHERE deleted_at IS NULL')
      .flatMap((row) => this.#summaryIn(row))
      .sort((one, other) => other.updatedAt.localeCompare(one.updatedAt));
  }

  /** What the bin holds, most recently deleted first. Times are ISO. */
  binned(): BinnedCampaign[] {
    const iso = (time: string): string => `strftime('%Y-%m-%dT%H:%M:%SZ', ${time})`;
    const sql = `SELECT id, summary, ${iso('deleted_at')} AS deletedAt,
      ${iso(`deleted_at, '+${DAYS_IN_BIN} days'`)} AS keptUntil
      FROM campaigns WHERE deleted_at >= datetime('now', '-${DAYS_IN_BIN} days') ORDER BY deleted_at DESC`;
    return this.#database
      .rows<SummaryRow & { deletedAt: string; keptUntil: string }>(sql)
      .flatMap(({ deletedAt, keptUntil, ...row }) =>
        this.#summaryIn(row).map((summary) => ({ ...summary, deletedAt, keptUntil })),
      );
  }

  has(campaign: string): boolean {
    return this.#database.value('SELECT deleted_at FROM campaigns WHERE id = ?', campaign) === null;
  }

  /** Consent belongs to this machine, so it is no event and never travels in an export. */
  isCommandAllowed(campaign: string): boolean {
    return this.#database.value('SELECT command_allowed FROM campaigns WHERE id = ?', campaign) === 1;
  }

  allowCommand(campaign: string): void {
    this.#database.run('UPDATE campaigns SET command_allowed = 1 WHERE id = ?', campaign);
  }

  /** The files that the campaign was read from. Like consent, they belong to this machine. */
  inputs(campaign: string): string[] {
    return JSON.parse(this.#database.value('SELECT inputs FROM campaigns WHERE id = ?', campaign) ?? '[]');
  }

  setInputs(campaign: string, paths: string[]): void {
    this.#database.run('UPDATE campaigns SET inputs = ? WHERE id = ?', JSON.stringify(paths), campaign);
  }

  /** Whether a campaign has this id, in the bin or not. */
  isTaken(campaign: string): boolean {
    return this.#database.rows('SELECT 1 FROM campaigns WHERE id = ?', campaign).length > 0;
  }

  /** Also empties the bin of what has lain there long enough. */
  moveToTrash(campaign: string): void {
    this.#database.run("UPDATE campaigns SET deleted_at = datetime('now') WHERE id = ?", campaign);
    this.#database.run("DELETE FROM campaigns WHERE deleted_at < datetime('now', ?)", `-${DAYS_IN_BIN} days`);
  }

  restore(campaign: string): void {
    const sql = 'UPDATE campaigns SET deleted_at = NULL WHERE id = ? AND deleted_at IS NOT NULL';
    if (this.#database.run(sql, campaign)) return;
    throw new UserError(`There is no deleted campaign "${campaign}".`, 'not-found');
  }

  /** A damaged summary is made again from the log. Without either, the campaign is not listed. */
  #summaryIn({ id, summary }: SummaryRow): CampaignSummary[] {
    const [, stored] = attempt<CampaignSummary, Error>(() => JSON.parse(summary));
    if (stored?.campaign === id) return [stored];
    return attempt(() => [summarize(id, fold(this.logs.entries(id)))])[1] ?? [];
  }
}
