import { join } from 'node:path';
import { Database } from './database.ts';

const MIGRATIONS = ['CREATE TABLE solves (recipe TEXT PRIMARY KEY, result TEXT NOT NULL) STRICT'];
const MAX_SOLVES = 100_000;

/** The solver's cache. It has a file of its own, which can be deleted at no loss but time. */
export class SolveStore {
  readonly #database: Database;

  constructor(home: string) {
    this.#database = new Database(join(home, 'solves.db'), { migrations: MIGRATIONS, synchronous: 'NORMAL' });
    this.#database.run('DELETE FROM solves WHERE rowid <= (SELECT max(rowid) FROM solves) - ?', MAX_SOLVES);
  }

  get(recipe: string): string | undefined {
    return this.#database.value('SELECT result FROM solves WHERE recipe = ?', recipe);
  }

  set(recipe: string, result: string): void {
    this.#database.run('INSERT OR REPLACE INTO solves VALUES (?, ?)', recipe, result);
  }

  close(): void {
    this.#database.close();
  }
}
