import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openCampaignDatabase } from '../../src-main/store/campaign-database.ts';
import { Database } from '../../src-main/store/database.ts';
import { Leases } from '../../src-main/store/leases.ts';
import { lookedUp, openTestEngine } from '../support/engine.ts';
import { scratchFolder } from '../support/scratch.ts';

const FIRST = "CREATE TABLE notes (text TEXT); INSERT INTO notes VALUES ('kept')";
const open = (path, ...migrations) => new Database(path, { migrations, synchronous: 'FULL' });

test('a database is migrated whole or not at all, and a newer one is left alone', () => {
  const path = join(scratchFolder(), 'notes.db');
  open(path, FIRST).close();
  expect(() => open(path, FIRST, 'DELETE FROM notes; NONSENSE')).toThrow();
  const migrated = open(path, FIRST, 'ALTER TABLE notes ADD rank INTEGER DEFAULT 1');
  expect(migrated.rows('SELECT * FROM notes')).toEqual([{ text: 'kept', rank: 1 }]);
  migrated.close();

  const bytes = readFileSync(path);
  expect(() => open(path, FIRST)).toThrow('newer Foilwright');
  expect(readFileSync(path).equals(bytes)).toBe(true);
});

test('a damaged database is named and never overwritten', () => {
  const home = scratchFolder();
  const path = join(home, 'foilwright.db');
  writeFileSync(path, 'Not a database at all. '.repeat(400));
  expect(() => openCampaignDatabase(home)).toThrow(`${path} is damaged`);
  expect(readFileSync(path, 'utf8')).toBe('Not a database at all. '.repeat(400));
});

test('a full database says so, and keeps what it held', () => {
  const database = open(join(scratchFolder(), 'notes.db'), FIRST);
  database.rows('PRAGMA max_page_count = 4');
  expect(() => database.run('INSERT INTO notes VALUES (?)', 'x'.repeat(1e6))).toThrow(/disk .* is full/);
  expect(database.rows('SELECT * FROM notes')).toEqual([{ text: 'kept' }]);
  database.close();
});

test('a lease has one holder, who may take it again, until the last release', () => {
  const home = scratchFolder();
  const [mine, theirs] = [new Leases(home), new Leases(home)];
  const releases = [mine.take('campaign 1'), mine.take('campaign 1')];
  releases[0]();
  expect([theirs.isHeldElsewhere('campaign 1'), theirs.isHeldElsewhere('campaign 2')]).toEqual([true, false]);
  expect(() => theirs.take('campaign 1')).toThrow('Another Foilwright process');
  releases[1]();
  expect(theirs.isHeldElsewhere('campaign 1')).toBe(false);
  theirs.take('campaign 1')();
});

test('an append from a stale view of the log is refused', async () => {
  const one = openTestEngine();
  const id = await one.create(lookedUp());
  const stale = openTestEngine(one.services.home).services.library.read(id);
  await one.act(id, 'rename', { name: 'First' });
  expect(() => stale.append({ type: 'renamed', name: 'Second' })).toThrow('Another process has changed');
  expect([stale.state.name, one.state(id).name]).toEqual(['Paper benchmark', 'First']);
});
