import { join } from 'node:path';
import { range } from 'es-toolkit';
import type { Entry } from '../../src-shared/campaign/events.ts';
import type { Arm, ModelUse, Repeat, RunResult, StartSet, Study } from '../../src-shared/study/study.ts';
import { Database } from '../store/database.ts';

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
];
const OF_KEY = 'recipe = ? AND seed = ? AND rerun = ?';

export const STUDY_DATABASE = 'study.db';

/** Names one run, or one set of a model's starts, whose rerun is 0. */
export type WorkKey = [recipe: string, seed: number, rerun: number];

/** A study's folder: the study as last run, each result, and the log of each run that is dear to repeat. */
export class StudyStore {
  readonly #database: Database;

  constructor(folder: string) {
    this.#database = new Database(join(folder, STUDY_DATABASE), {
      migrations: MIGRATIONS,
      synchronous: 'FULL',
    });
  }

  #parsed<Content>(sql: string, ...values: unknown[]): Content[] {
    return this.#database.rows<{ content: string }>(sql, ...values).map(({ content }) => JSON.parse(content));
  }

  saveStudy(study: Study): void {
    this.#database.run(
      'INSERT INTO study VALUES (1, ?, ?, 0) ON CONFLICT DO UPDATE SET content = excluded.content, saved_at = excluded.saved_at',
      JSON.stringify(study),
      new Date().toISOString(),
    );
  }

  study(): Study | undefined {
    return this.#parsed<Study>('SELECT content FROM study')[0];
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
      `SELECT total(NOT failed) AS finished, total(failed) AS failed FROM results
       WHERE recipe = ? AND seed IN (SELECT value FROM json_each(?)) AND rerun < ?`,
      recipe,
      JSON.stringify(seeds),
      reruns,
    );
    return counts;
  }

  repeats({ recipe, startsRecipe, seeds, reruns }: Arm): Repeat[] {
    return seeds.map((seed) => ({
      seed,
      starts: startsRecipe ? this.result<StartSet>([startsRecipe, seed, 0]) : null,
      runs: range(reruns).map((rerun) => this.result<RunResult>([recipe, seed, rerun])),
    }));
  }

  entries(key: WorkKey): Entry[] {
    return this.#parsed(`SELECT content FROM entries WHERE ${OF_KEY} ORDER BY seq`, ...key);
  }

  /** The work that has a log, but no finished result. */
  unfinished(): WorkKey[] {
    return this.#database
      .rows<{ recipe: string; seed: number; rerun: number }>(
        'SELECT recipe, seed, rerun FROM entries WHERE seq = 1 EXCEPT SELECT recipe, seed, rerun FROM results WHERE NOT failed',
      )
      .map(({ recipe, seed, rerun }) => [recipe, seed, rerun]);
  }

  append(key: WorkKey, entry: Entry): void {
    this.#database.transaction(() => {
      this.#database.run(
        'INSERT INTO entries VALUES (?, ?, ?, ?, ?)',
        ...key,
        entry.seq,
        JSON.stringify(entry),
      );
      if (entry.event.type === 'model-called')
        this.#database.run('UPDATE study SET spent = spent + ?', entry.event.call.cost);
    });
  }

  close(): void {
    this.#database.close();
  }
}
