import type { Entry } from '../../src-shared/campaign/events.ts';
import type { CampaignSummary } from '../../src-shared/campaign/summary.ts';
import { UserError } from '../../src-shared/errors.ts';
import type { Database } from './database.ts';

/** Bulky data that is stored beside a log, by key. */
export type Attachments = Record<string, unknown>;

export interface BinnedCampaign extends CampaignSummary {
  deletedAt: string;
  keptUntil: string;
}

const DAYS_IN_BIN = 30;
const ITERATIONS_IN_FULL = 100;

/** Campaigns' logs. Storage is append and read; all else comes from the fold. */
export class CampaignStore {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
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
      this.#write(summary.campaign, entries, attachments);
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
      this.#write(summary.campaign, [entry], attachments);
    });
  }

  attach(campaign: string, attachments: Attachments): void {
    this.#database.transaction(() => this.#write(campaign, [], attachments));
  }

  #write(campaign: string, entries: Entry[], attachments: Attachments): void {
    for (const entry of entries) {
      this.#database.run('INSERT INTO events VALUES (?, ?, ?)', campaign, entry.seq, JSON.stringify(entry));
    }
    for (const [key, value] of Object.entries(attachments)) {
      this.#database.run(
        'INSERT OR REPLACE INTO attachments VALUES (?, ?, ?)',
        campaign,
        key,
        JSON.stringify(value),
      );
    }
  }

  entries(campaign: string, after = 0): Entry[] {
    return this.#database
      .rows<{ entry: string }>(
        'SELECT entry FROM events WHERE campaign = ? AND seq > ? ORDER BY seq',
        campaign,
        after,
      )
      .map(({ entry }) => this.#parse(entry));
  }

  /**
   * The log as JSON text, without the fits and candidates of all but the latest iterations. Those make
   * up most of a long log, and SQLite drops them several times faster than they could be parsed here.
   */
  briefEntriesJson(campaign: string): string {
    const sql = `
      WITH latest AS MATERIALIZED (
        SELECT seq FROM events WHERE campaign = :campaign AND entry ->> '$.event.type' = 'advice-given'
        ORDER BY seq DESC LIMIT 1 OFFSET ${ITERATIONS_IN_FULL - 1}
      )
      SELECT iif(
        seq < (SELECT seq FROM latest),
        json_replace(entry, '$.event.fit.outputs', json('{}'), '$.event.shortlist.candidates', json('[]')),
        entry
      ) AS entry
      FROM events WHERE campaign = :campaign ORDER BY seq`;
    return `[${this.#database
      .rows<{ entry: string }>(sql, { campaign })
      .map(({ entry }) => entry)
      .join()}]`;
  }

  attachment<Value>(campaign: string, key: string): Value | null {
    const sql = 'SELECT value FROM attachments WHERE campaign = ? AND key = ?';
    const [row] = this.#database.rows<{ value: string }>(sql, campaign, key);
    return row ? this.#parse(row.value) : null;
  }

  attachments(campaign: string): Attachments {
    const sql = 'SELECT key, value FROM attachments WHERE campaign = ?';
    const rows = this.#database.rows<{ key: string; value: string }>(sql, campaign);
    return Object.fromEntries(rows.map(({ key, value }) => [key, this.#parse(value)]));
  }

  /** Most recently changed first. */
  summaries(): CampaignSummary[] {
    return this.#database
      .rows<{ summary: string }>('SELECT summary FROM campaigns WHERE deleted_at IS NULL')
      .map(({ summary }) => this.#parse<CampaignSummary>(summary))
      .sort((one, other) => other.updatedAt.localeCompare(one.updatedAt));
  }

  /** What the bin holds, most recently deleted first. Times are ISO. */
  binned(): BinnedCampaign[] {
    const iso = (time: string): string => `strftime('%Y-%m-%dT%H:%M:%SZ', ${time})`;
    const sql = `SELECT summary, ${iso('deleted_at')} AS deletedAt,
      ${iso(`deleted_at, '+${DAYS_IN_BIN} days'`)} AS keptUntil
      FROM campaigns WHERE deleted_at >= datetime('now', '-${DAYS_IN_BIN} days') ORDER BY deleted_at DESC`;
    return this.#database
      .rows<{ summary: string; deletedAt: string; keptUntil: string }>(sql)
      .map(({ summary, ...times }) => ({ ...this.#parse<CampaignSummary>(summary), ...times }));
  }

  has(campaign: string): boolean {
    return (
      this.#database.rows('SELECT 1 FROM campaigns WHERE id = ? AND deleted_at IS NULL', campaign).length > 0
    );
  }

  /** Consent belongs to this machine, so it is no event and never travels in an export. */
  isCommandAllowed(campaign: string): boolean {
    return (
      this.#database.rows('SELECT 1 FROM campaigns WHERE id = ? AND command_allowed', campaign).length > 0
    );
  }

  allowCommand(campaign: string): void {
    this.#database.run('UPDATE campaigns SET command_allowed = 1 WHERE id = ?', campaign);
  }

  /** The files that the campaign was read from. Like consent, they belong to this machine. */
  inputs(campaign: string): string[] {
    const [row] = this.#database.rows<{ inputs: string }>(
      'SELECT inputs FROM campaigns WHERE id = ?',
      campaign,
    );
    return row ? this.#parse(row.inputs) : [];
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
    if (
      this.#database.run(
        'UPDATE campaigns SET deleted_at = NULL WHERE id = ? AND deleted_at IS NOT NULL',
        campaign,
      )
    )
      return;
    throw new UserError(`There is no deleted campaign "${campaign}".`, 'not-found');
  }

  #parse<Value>(json: string): Value {
    try {
      return JSON.parse(json);
    } catch (cause) {
      const message = `A record in ${this.#database.path} is damaged. The database has been left as it is.`;
      throw new UserError(message, 'unavailable', { cause });
    }
  }
}
