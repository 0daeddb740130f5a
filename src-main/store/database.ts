import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { UserError } from '../../src-shared/errors.ts';
import { explainingFaults } from './faults.ts';

export interface Layout {
  /** Each raises the schema's version by one. Released ones are never edited. */
  migrations: (string | ((database: Database) => void))[];
  /** `FULL` survives a power cut; `NORMAL` may lose the last commits to one. */
  synchronous: 'FULL' | 'NORMAL';
}

const BUSY_MILLISECONDS = 10_000;

/** An SQLite file that several processes share, migrated on opening, whose faults are explained. */
export class Database {
  readonly path: string;
  readonly #sqlite: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement>();

  constructor(path: string, layout: Layout) {
    this.path = path;
    this.#sqlite = explainingFaults(path, () => {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      return new Sqlite(path, { timeout: BUSY_MILLISECONDS });
    });
    try {
      explainingFaults(path, () => this.#prepare(layout));
    } catch (error) {
      this.#sqlite.close();
      throw error;
    }
  }

  #version(): number {
    return Number(this.#sqlite.pragma('user_version', { simple: true }));
  }

  #prepare({ migrations, synchronous }: Layout): void {
    const found = this.#version();
    if (found > migrations.length) {
      throw new UserError(
        `${this.path} was written by a newer Foilwright (schema ${found}; this one reads up to ` +
          `${migrations.length}). It has been left as it is. Update Foilwright to open it.`,
        'unavailable',
      );
    }
    // A migration rewrites much of the file, and would spread any damage.
    if (found < migrations.length && this.#sqlite.pragma('quick_check(1)', { simple: true }) !== 'ok') {
      throw new Sqlite.SqliteError('The integrity check failed.', 'SQLITE_CORRUPT');
    }
    this.#sqlite.pragma('journal_mode = WAL');
    this.#sqlite.pragma(`synchronous = ${synchronous}`);
    this.#sqlite.pragma('foreign_keys = ON');
    if (found === migrations.length) return;
    this.transaction(() => {
      // Read again under the write lock: another process may have migrated meanwhile.
      for (const migration of migrations.slice(this.#version())) {
        if (typeof migration === 'string') this.exec(migration);
        else migration(this);
      }
      this.#sqlite.pragma(`user_version = ${migrations.length}`);
    });
  }

  #statement(sql: string): Sqlite.Statement {
    const statement = this.#statements.get(sql) ?? this.#sqlite.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  exec(script: string): void {
    explainingFaults(this.path, () => this.#sqlite.exec(script));
  }

  rows<Row>(sql: string, ...values: unknown[]): Row[] {
    return explainingFaults(this.path, () => this.#statement(sql).all(...values) as Row[]);
  }

  /** The first column of the first row, if there is one. */
  value<Value>(sql: string, ...values: unknown[]): Value | undefined {
    return Object.values(this.rows<object>(sql, ...values)[0] ?? {})[0];
  }

  /** Returns how many rows changed. */
  run(sql: string, ...values: unknown[]): number {
    return explainingFaults(this.path, () => this.#statement(sql).run(...values).changes);
  }

  transaction(work: () => void): void {
    explainingFaults(this.path, () => this.#sqlite.transaction(work).immediate());
  }

  close(): void {
    this.#sqlite.close();
  }
}
