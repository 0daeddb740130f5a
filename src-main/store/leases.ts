import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { UserError } from '../../src-shared/errors.ts';
import { codeOf, explainingFaults } from './faults.ts';

/** Long enough to outlast another process's look at the lease, or its one-off write. */
const PATIENCE_MILLISECONDS = 300;

/**
 * The right to change a campaign or a study, which one process holds at a time. A lease is SQLite's
 * lock on an empty file, so the system frees it the moment that its holder dies, however it dies.
 */
export class Leases {
  readonly #folder: string;
  readonly #held = new Map<string, { lock: Sqlite.Database; holders: number }>();

  constructor(home: string) {
    this.#folder = join(home, 'leases');
  }

  /** Returns the release. Within one process a lease may be taken again while it is held. */
  take(name: string): () => void {
    const lease = this.#held.get(name) ?? { lock: this.#lock(name), holders: 0 };
    lease.holders++;
    this.#held.set(name, lease);
    return () => {
      if (--lease.holders > 0) return;
      this.#held.delete(name);
      lease.lock.close();
    };
  }

  isHeldElsewhere(name: string): boolean {
    const path = join(this.#folder, name);
    if (this.#held.has(name) || !existsSync(path)) return false;
    const probe = new Sqlite(path, { readonly: true, timeout: 0 });
    try {
      probe.pragma('schema_version');
      return false;
    } catch (error) {
      return codeOf(error) === 'SQLITE_BUSY';
    } finally {
      probe.close();
    }
  }

  #lock(name: string): Sqlite.Database {
    const path = join(this.#folder, name);
    return explainingFaults(path, () => {
      mkdirSync(this.#folder, { recursive: true });
      const lock = new Sqlite(path, { timeout: PATIENCE_MILLISECONDS });
      try {
        return lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
      } catch (error) {
        lock.close();
        if (codeOf(error) !== 'SQLITE_BUSY') throw error;
        throw new UserError(
          `Another Foilwright process is running ${name}. Stop it there first.`,
          'conflict',
        );
      }
    });
  }
}
