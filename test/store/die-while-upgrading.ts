// Usage: FOLDER campaigns|study WRITES. Opens the store, and is killed once it has made so many writes.

import { openCampaignDatabase } from '../../src-main/store/campaign-database.ts';
import { CampaignStore } from '../../src-main/store/campaign-store.ts';
import { Database } from '../../src-main/store/database.ts';
import { StudyStore } from '../../src-main/study/store.ts';

const [folder, kind, limit] = process.argv.slice(2);
const { exec } = Database.prototype;
let writes = 0;
for (const name of ['run', 'exec'] as const) {
  const write = Database.prototype[name];
  Database.prototype[name] = function (this: Database, sql: string, ...values: unknown[]) {
    // With so small a cache, pages of the unfinished transaction reach the disk.
    exec.call(this, 'PRAGMA cache_size = 1');
    const changes = Reflect.apply(write, this, [sql, ...values]);
    if (++writes === Number(limit)) process.kill(process.pid, 'SIGKILL');
    return changes;
  };
}
if (kind === 'study') new StudyStore(folder);
else new CampaignStore(openCampaignDatabase(folder));
console.log(writes);
