import { type Settings, settingsSchema } from '../../src-shared/settings.ts';
import type { Database } from './database.ts';

export class SettingsStore {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  read(): Settings {
    const rows = this.#database.rows<{ key: string; value: string }>('SELECT key, value FROM settings');
    return settingsSchema
      .strip()
      .parse(Object.fromEntries(rows.map(({ key, value }) => [key, JSON.parse(value)])));
  }

  write(settings: Settings): void {
    this.#database.transaction(() => {
      for (const [key, value] of Object.entries(settings)) {
        this.#database.run('INSERT OR REPLACE INTO settings VALUES (?, ?)', key, JSON.stringify(value));
      }
    });
  }
}
