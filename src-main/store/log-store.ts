import { attempt, mapValues } from 'es-toolkit';
import type { Entry } from '../../src-shared/campaign/events.ts';
import { fold } from '../../src-shared/campaign/fold.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import type { Database } from './database.ts';
import { FORMAT } from './format/chain.ts';
import { type Attachments, LogReader } from './format/read.ts';

const TABLES = ['events', 'attachments'];
const NO_LIMIT = -1;

/** Text that is no JSON reads as nothing, which no schema accepts. */
function parsed(json: string): unknown {
  return attempt(() => JSON.parse(json))[1] ?? undefined;
}

/**
 * The logs in a database's `events` and `attachments`. Each is upgraded when it is first touched, in a
 * transaction of its own, so one that is damaged or newer stays as it is and holds up no other.
 */
export class LogStore {
  readonly #database: Database;
  readonly #onUpgrade: (id: string, state: CampaignState) => void;

  constructor(database: Database, onUpgrade: (id: string, state: CampaignState) => void = () => {}) {
    this.#database = database;
    this.#onUpgrade = onUpgrade;
  }

  entries(id: string, after = 0, limit = NO_LIMIT): Entry[] {
    const reader = this.open(id);
    return this.#storedEntries(id, after, limit).map((entry, place) =>
      reader.entry(after + place + 1, entry),
    );
  }

  attachment<Value>(id: string, key: string): Value | null {
    const reader = this.open(id);
    const sql = 'SELECT value FROM attachments WHERE campaign = ? AND key = ?';
    const json = this.#database.value<string>(sql, id, key);
    return json === undefined ? null : (reader.attachment(key, parsed(json)) as Value);
  }

  attachments(id: string): Attachments {
    const reader = this.open(id);
    return mapValues(this.#storedAttachments(id), (value, key) => reader.attachment(key, value));
  }

  /** Refuses what could not be read back, as one such event would lock the user out of the whole log. */
  write(id: string, entries: Entry[], attachments: Attachments): void {
    const reader = new LogReader('What was to be saved', 'Everything before it is intact');
    for (const entry of entries) reader.entry(entry.seq, entry);
    for (const [key, value] of Object.entries(attachments)) reader.attachment(key, value);
    this.#insert(id, entries, attachments);
  }

  #insert(id: string, entries: Entry[], attachments: Attachments): void {
    this.#database.transaction(() => {
      for (const entry of entries) {
        const sql = 'INSERT INTO events VALUES (?, ?, ?, ?)';
        this.#database.run(sql, id, entry.seq, JSON.stringify(entry), FORMAT);
      }
      for (const [key, value] of Object.entries(attachments)) {
        const sql = 'INSERT OR REPLACE INTO attachments VALUES (?, ?, ?)';
        this.#database.run(sql, id, key, JSON.stringify(value));
      }
    });
  }

  move(from: string, to: string): void {
    for (const table of TABLES)
      this.#database.run(`UPDATE ${table} SET campaign = ? WHERE campaign = ?`, to, from);
  }

  /** Brings a log to the present format. */
  open(id: string): LogReader {
    const reader = new LogReader(`The log ${id} in ${this.#database.path}`, 'It has been left as it is');
    if (this.#formatOf(id) === FORMAT) return reader;
    this.#database.transaction(() => {
      const stored = { entries: this.#storedEntries(id, 0), attachments: this.#storedAttachments(id) };
      // Read again under the write lock: another process may have upgraded it meanwhile.
      const { entries, attachments } = reader.upgraded(stored, this.#formatOf(id));
      this.#onUpgrade(id, fold(entries));
      for (const table of TABLES) this.#database.run(`DELETE FROM ${table} WHERE campaign = ?`, id);
      this.#insert(id, entries, attachments);
    });
    return reader;
  }

  #formatOf(id: string): number {
    const sql = 'SELECT format FROM events WHERE campaign = ? ORDER BY seq LIMIT 1';
    return this.#database.value<number>(sql, id) ?? FORMAT;
  }

  #storedEntries(id: string, after: number, limit = NO_LIMIT): unknown[] {
    const sql = 'SELECT entry FROM events WHERE campaign = ? AND seq > ? ORDER BY seq LIMIT ?';
    return this.#database.rows<{ entry: string }>(sql, id, after, limit).map(({ entry }) => parsed(entry));
  }

  #storedAttachments(id: string): Attachments {
    const sql = 'SELECT key, value FROM attachments WHERE campaign = ?';
    const rows = this.#database.rows<{ key: string; value: string }>(sql, id);
    return Object.fromEntries(rows.map(({ key, value }) => [key, parsed(value)]));
  }
}
