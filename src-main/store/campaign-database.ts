import { join } from 'node:path';
import { Database } from './database.ts';

const MIGRATIONS = [
  `CREATE TABLE campaigns (
     id TEXT PRIMARY KEY,
     seq INTEGER NOT NULL,
     summary TEXT NOT NULL,
     command_allowed INTEGER NOT NULL DEFAULT 0,
     deleted_at TEXT
   ) STRICT;
   CREATE TABLE events (
     campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
     seq INTEGER NOT NULL,
     entry TEXT NOT NULL,
     PRIMARY KEY (campaign, seq)
   ) STRICT;
   CREATE TABLE attachments (
     campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
     key TEXT NOT NULL,
     value TEXT NOT NULL,
     PRIMARY KEY (campaign, key)
   ) STRICT;
   CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;`,
  // The new column also makes every append fail in an older Foilwright that still has the file open.
  `ALTER TABLE events ADD COLUMN format INTEGER NOT NULL DEFAULT 1;
   ALTER TABLE campaigns ADD COLUMN inputs TEXT NOT NULL DEFAULT '[]';`,
];

export function openCampaignDatabase(home: string): Database {
  return new Database(join(home, 'foilwright.db'), { migrations: MIGRATIONS, synchronous: 'FULL' });
}
