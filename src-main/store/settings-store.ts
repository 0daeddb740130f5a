import { type Settings, settingsSchema } from '../../src-shared/settings.ts';
import type { Database } from './database.ts';

export class SettingsStore {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  #stored(): Record<string, unknown> {
    const rows = this.#database.rows<{ key: string; value: string }>('SELECT key, value FROM settings');
    return Object.fromEntries(rows.map(({ key, value }) => [key, JSON.parse(value)]));
  }

  read(): Settings {
    return settingsSchema.strip().parse(this.#stored());
  }

  /** The base URL as Foilwright 0.1.0 left it, which is the address of any key that it stored. */
  inheritedBaseUrl(): string {
    const { baseUrl = '', inheritedBaseUrl = baseUrl } = this.#stored();
    return String(inheritedBaseUrl);
  }

  update(change: Partial<Settings>): void {
    this.#database.transaction(() => {
      for (const [key, value] of Object.entries({ ...change, inheritedBaseUrl: this.inheritedBaseUrl() })) {
        this.#database.run('INSERT OR REPLACE INTO settings VALUES (?, ?)', key, JSON.stringify(value));
      }
    });
  }
}
