import { join } from 'node:path';
import { compact, pick, range, sumBy } from 'es-toolkit';
import type { ModelCall } from '../../src-shared/campaign/advice.ts';
import type { Entry } from '../../src-shared/campaign/events.ts';
import type { Arm, ModelUse, Repeat, RunResult, StartSet, Study } from '../../src-shared/study/study.ts';
import { eventKey } from '../campaign/attachments.ts';
import { CampaignLog, stamped } from '../campaign/log.ts';
import { Database } from '../store/database.ts';
import { FORMAT } from '../store/format/chain.ts';
import { type Attachments, LogReader } from '../store/format/read.ts';
import { LogStore } from '../store/log-store.ts';

const MIGRATIONS = [
  `CREATE TABLE study (id INTEGER PRIMARY KEY CHECK (id = 1), content TEXT NOT NULL, saved_at TEXT NOT NULL, spent REAL NOT NULL) STRICT;
   CREATE TABLE results (
     recipe TEXT, seed INTEGER, rerun INTEGER, failed INTEGER NOT NULL, content TEXT NOT NULL,
     PRIMARY KEY (recipe, seed, rerun)
   ) STRICT;
   CREATE INDEX outcomes ON results (recipe, seed, rerun, failed);
   CREATE TABLE entries (
     recipe TEXT, seed INTEGER, rerun INTEGER, seq INTEGER, content TEXT NOT NULL,
     PRIMARY KEY (recipe, seed, rerun, seq)
   ) STRICT;`,
  (database: Database): void => {
    database.exec(
      `CREATE TABLE arms (origin TEXT PRIMARY KEY, content TEXT NOT NULL) STRICT;
       CREATE TABLE spending (
         recipe TEXT, seed INTEGER, rerun INTEGER, replies INTEGER NOT NULL, cost REAL NOT NULL,
         PRIMARY KEY (recipe, seed, rerun)
       ) STRICT;
       CREATE TABLE events (
         campaign TEXT, seq INTEGER, entry TEXT NOT NULL, format INTEGER NOT NULL, PRIMARY KEY (campaign, seq)
       ) STRICT;
       CREATE TABLE attachments (campaign TEXT, key TEXT, value TEXT NOT NULL, PRIMARY KEY (campaign, key)) STRICT;
       INSERT INTO events SELECT json_array(recipe, seed, rerun), seq, content, 1 FROM entries;
       DROP TABLE entries;`,
    );
    const logs = new LogStore(database);
    for (const { id } of database.rows<{ id: string }>('SELECT campaign AS id FROM events WHERE seq = 1')) {
      for (const { event } of logs.entries(id)) {
        if (event.type === 'model-called') countCall(database, JSON.parse(id), event.call);
      }
    }
  },
];
const OF_KEY = 'recipe = ? AND seed = ? AND rerun = ?';
const OF_SEEDS = 'recipe = ? AND seed IN (SELECT value FROM json_each(?)) AND rerun < ?';

export const STUDY_DATABASE = 'study.db';

/** Names one run, or one set of a model's starts, whose rerun is 0. */
export type WorkKey = [recipe: string, seed: number, rerun: number];

export interface Spending {
  /** Calls that gave a usable reply, and so need not be made again. */
  replies: number;
  /** In US dollars. */
  cost: number;
  isFinished: boolean;
}

function logId(key: WorkKey): string {
  return JSON.stringify(key);
}

function countCall(database: Database, key: WorkKey, { fault, cost }: ModelCall): void {
  database.run(
    `INSERT INTO spending VALUES (?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET replies = replies + excluded.replies, cost = cost + excluded.cost`,
    ...key,
    Number(fault === null),
    cost,
  );
}

/** A study's folder: the study as last run, each result, and the log of each run that is dear to repeat. */
export class StudyStore {
  readonly #database: Database;
  readonly #logs: LogStore;

  constructor(folder: string) {
    this.#database = new Database(join(folder, STUDY_DATABASE), {
      migrations: MIGRATIONS,
      synchronous: 'FULL',
    });
    this.#logs = new LogStore(this.#database);
  }

  #parsed<Content>(sql: string, ...values: unknown[]): Content[] {
    return this.#database.rows<{ content: string }>(sql, ...values).map(({ content }) => JSON.parse(content));
  }

  transaction(work: () => void): void {
    this.#database.transaction(work);
  }

  saveStudy(study: Study): void {
    this.transaction(() => {
      this.#database.run(
        'INSERT INTO study VALUES (1, ?, ?, 0) ON CONFLICT DO UPDATE SET content = excluded.content, saved_at = excluded.saved_at',
        JSON.stringify({ ...study, format: FORMAT }),
        new Date().toISOString(),
      );
      // These outlast the study, since several may take turns in one folder.
      for (const arm of study.arms.filter(({ origin }) => origin)) {
        const standing = pick(arm, ['method', 'recipe', 'startsRecipe']);
        this.#database.run('INSERT OR REPLACE INTO arms VALUES (?, ?)', arm.origin, JSON.stringify(standing));
      }
    });
  }

  /** An arm from a file, with the advisor, models and recipes that it last had here. */
  armFrom(arm: Arm): Arm | undefined {
    const [standing] = this.#parsed<Partial<Arm>>('SELECT content FROM arms WHERE origin = ?', arm.origin);
    return standing && { ...arm, ...standing };
  }

  /** Whether anything is finished or paid for, on any seed. */
  hasWork({ recipe, startsRecipe }: Arm): boolean {
    const found = this.#database.rows(
      `SELECT 1 FROM results WHERE recipe IN (@recipe, @startsRecipe) AND NOT failed
       UNION ALL SELECT 1 FROM spending WHERE recipe IN (@recipe, @startsRecipe) AND cost > 0 LIMIT 1`,
      { recipe, startsRecipe },
    );
    return found.length > 0;
  }

  /**
   * Files one recipe's work under another. Finished results are copied. A log that is under way is
   * moved, so that no call of it is counted twice. Returns the moved logs' new keys.
   */
  carry(from: string, to: string): WorkKey[] {
    for (const copy of [
      'results SELECT ?, seed, rerun, failed, content FROM results WHERE recipe = ? AND NOT failed',
      'spending SELECT ?, seed, rerun, replies, cost FROM spending WHERE recipe = ?',
    ]) {
      this.#database.run(`INSERT OR IGNORE INTO ${copy}`, to, from);
    }
    return this.unfinished().flatMap(([recipe, seed, rerun]): WorkKey[] => {
      if (recipe !== from || this.entries([to, seed, rerun]).length > 0) return [];
      this.#logs.move(logId([from, seed, rerun]), logId([to, seed, rerun]));
      this.#database.run(`DELETE FROM spending WHERE ${OF_KEY}`, from, seed, rerun);
      return [[to, seed, rerun]];
    });
  }

  study(): Study | undefined {
    const [stored] = this.#parsed<Study & { format?: number }>('SELECT content FROM study');
    if (!stored) return undefined;
    const { format = 1, ...study } = stored;
    const reader = new LogReader(`The study in ${this.#database.path}`, 'It has been left as it is');
    // Each arm is upgraded as the first event of its runs is.
    const setups = study.arms.map(({ method }) => {
      const entry = stamped(1, {
        type: 'created',
        problem: structuredClone(study.problem),
        method,
        priorVersion: null,
      });
      reader.upgraded({ entries: [entry], attachments: {} }, format);
      return entry.event;
    });
    const arms = study.arms.map((arm, place) => ({ ...arm, method: setups[place].method }));
    return { ...study, problem: setups[0].problem, arms };
  }

  /** `spent` is in US dollars, over every call ever made for this folder. */
  account(): { spent: number; savedAt: string | null } {
    const [row] = this.#database.rows<{ spent: number; savedAt: string }>(
      'SELECT spent, saved_at AS savedAt FROM study',
    );
    return row ?? { spent: 0, savedAt: null };
  }

  saveResult(key: WorkKey, result: ModelUse): void {
    const failed = Number(result.fault !== null);
    this.#database.run(
      'INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?)',
      ...key,
      failed,
      JSON.stringify(result),
    );
  }

  result<Result extends ModelUse>(key: WorkKey): Result | null {
    return this.#parsed<Result>(`SELECT content FROM results WHERE ${OF_KEY}`, ...key)[0] ?? null;
  }

  /** How many results these seeds have, finished and failed. */
  count(recipe: string, seeds: number[], reruns: number): { finished: number; failed: number } {
    const [counts] = this.#database.rows<{ finished: number; failed: number }>(
      `SELECT total(NOT failed) AS finished, total(failed) AS failed FROM results WHERE ${OF_SEEDS}`,
      recipe,
      JSON.stringify(seeds),
      reruns,
    );
    return counts;
  }

  /** One entry for each run, or set of starts, of these seeds that has made a call. */
  spending(recipe: string, seeds: number[], reruns: number): Spending[] {
    return this.#database
      .rows<Omit<Spending, 'isFinished'> & { failed: number | null }>(
        `SELECT replies, cost, failed FROM spending LEFT JOIN results USING (recipe, seed, rerun) WHERE ${OF_SEEDS}`,
        recipe,
        JSON.stringify(seeds),
        reruns,
      )
      .map(({ failed, ...spent }) => ({ ...spent, isFinished: failed === 0 }));
  }

  repeats({ recipe, startsRecipe, seeds, reruns }: Arm): Repeat[] {
    return seeds.map((seed) => ({
      spent: sumBy(
        compact([recipe, startsRecipe]).flatMap((each) => this.spending(each, [seed], reruns)),
        ({ cost }) => cost,
      ),
      seed,
      starts: startsRecipe ? this.result<StartSet>([startsRecipe, seed, 0]) : null,
      runs: range(reruns).map((rerun) => this.result<RunResult>([recipe, seed, rerun])),
    }));
  }

  entries(key: WorkKey): Entry[] {
    return this.#logs.entries(logId(key));
  }

  /** The log of work that `append` has begun. */
  log(key: WorkKey, onAppend?: (entry: Entry) => void): CampaignLog {
    return new CampaignLog(this.entries(key), {
      commit: (entry, _state, attachments) => {
        // Nothing shows a run's transcripts or pressures. These are what it needs to go on.
        const needed = [eventKey('fit', entry.seq), eventKey('shortlist', entry.seq)];
        this.append(key, entry, pick(attachments, needed));
        onAppend?.(entry);
      },
      attachment: (name) => this.#logs.attachment(logId(key), name),
    });
  }

  /** The work that has a log, but no finished result. */
  unfinished(): WorkKey[] {
    return this.#parsed(
      `SELECT campaign AS content FROM events WHERE seq = 1
       EXCEPT SELECT json_array(recipe, seed, rerun) FROM results WHERE NOT failed`,
    );
  }

  append(key: WorkKey, entry: Entry, attachments: Attachments = {}): void {
    this.#database.transaction(() => {
      this.#logs.write(logId(key), [entry], attachments);
      if (entry.event.type !== 'model-called') return;
      this.#database.run('UPDATE study SET spent = spent + ?', entry.event.call.cost);
      countCall(this.#database, key, entry.event.call);
    });
  }

  close(): void {
    this.#database.close();
  }
}
