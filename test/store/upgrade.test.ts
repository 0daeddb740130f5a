import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { execaNode } from 'execa';
import { expect, test } from 'vitest';
import { openCampaignDatabase } from '../../src-main/store/campaign-database.ts';
import { CampaignStore } from '../../src-main/store/campaign-store.ts';
import { FORMAT } from '../../src-main/store/format/chain.ts';
import { passOf } from '../../src-main/store/format/migration.ts';
import { StudyStore } from '../../src-main/study/store.ts';
import { lookedUp, openTestEngine } from '../support/engine.ts';
import { copyOf, SHOWN, STEERED } from './released.ts';

const STORES = {
  campaigns: {
    fixture: STEERED,
    file: 'foilwright.db',
    open(folder) {
      const database = openCampaignDatabase(folder);
      new CampaignStore(database);
      database.close();
    },
  },
  study: {
    fixture: join(STEERED, 'study'),
    file: 'study.db',
    open: (folder) => new StudyStore(folder).close(),
  },
};
const TUNNEL = SHOWN.campaigns.Tunnel.replay.campaign;

function inDatabase(path, work) {
  const database = new Sqlite(path);
  try {
    return work(database);
  } finally {
    database.close();
  }
}

function everyRow(path) {
  return inDatabase(path, (database) => {
    const tables = database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
    return tables.map((table) => database.prepare(`SELECT * FROM ${table} ORDER BY 1, 2`).all());
  });
}

function rowsOfTunnel(home) {
  return inDatabase(join(home, 'foilwright.db'), (database) =>
    database.prepare('SELECT seq, entry FROM events WHERE campaign = ?').all(TUNNEL),
  );
}

test.each(Object.keys(STORES))('an upgrade of %s that is killed half way loses nothing', async (kind) => {
  const { fixture, file, open } = STORES[kind];
  const upgrade = (folder, writes) =>
    execaNode(join(import.meta.dirname, 'die-while-upgrading.ts'), [folder, kind, String(writes)], {
      reject: false,
    });
  const unbroken = copyOf(fixture);
  const writes = Number((await upgrade(unbroken, 0)).stdout);
  expect(writes).toBeGreaterThan(50);

  for (const last of [1, Math.round(writes / 2), writes]) {
    const folder = copyOf(fixture);
    expect((await upgrade(folder, last)).signal).toBe('SIGKILL');
    expect(everyRow(join(folder, file))).not.toEqual(everyRow(join(unbroken, file)));
    open(folder);
    expect(everyRow(join(folder, file))).toEqual(everyRow(join(unbroken, file)));
  }
});

test.each([
  [
    'text that is no JSON',
    "UPDATE events SET entry = '{\"seq' WHERE campaign = ? AND seq = 7",
    'damaged at event 7',
  ],
  [
    'a mangled event',
    'UPDATE events SET entry = replace(entry, \'"cd"\', \'"c"\') WHERE campaign = ?',
    'damaged at event 2',
  ],
  ['a missing event', 'DELETE FROM events WHERE campaign = ? AND seq = 7', 'event 8 follows event 6'],
])('a campaign with %s is refused and left as it is, and the others open', async (_, damage, cause) => {
  const home = copyOf(STEERED);
  inDatabase(join(home, 'foilwright.db'), (database) => database.prepare(damage).run(TUNNEL));
  const before = rowsOfTunnel(home);
  const engine = openTestEngine(home);
  await expect(engine.call('GET', `/campaigns/${TUNNEL}`)).rejects.toThrow(cause);
  expect(rowsOfTunnel(home)).toEqual(before);

  const listed = await engine.call('GET', '/campaigns');
  expect(listed).toHaveLength(SHOWN.list.length);
  for (const { campaign, name } of listed.filter(({ campaign }) => campaign !== TUNNEL)) {
    expect(engine.state(campaign).name).toBe(name);
  }
  await engine.call('DELETE', `/campaigns/${TUNNEL}`);
});

test('a newer log is refused and left as it is, and a damaged summary is made again', async () => {
  const home = copyOf(STEERED);
  STORES.campaigns.open(home);
  inDatabase(join(home, 'foilwright.db'), (database) => {
    database.prepare('UPDATE events SET format = ? WHERE campaign = ?').run(FORMAT + 1, TUNNEL);
    database.prepare("UPDATE campaigns SET summary = '{' WHERE id != ?").run(TUNNEL);
  });
  const before = everyRow(join(home, 'foilwright.db'));
  const engine = openTestEngine(home);
  await expect(engine.call('GET', `/campaigns/${TUNNEL}`)).rejects.toThrow('newer Foilwright');
  expect((await engine.call('GET', '/campaigns')).map(({ name }) => name)).toEqual(
    SHOWN.list.map(({ name }) => name),
  );
  expect(everyRow(join(home, 'foilwright.db'))).toEqual(before);
});

test('an older database with a damaged page is not upgraded', () => {
  const home = copyOf(STEERED);
  const path = join(home, 'foilwright.db');
  const damaged = readFileSync(path).fill(7, 40 * 4096, 41 * 4096);
  writeFileSync(path, damaged);
  expect(() => STORES.campaigns.open(home)).toThrow('is damaged. It has been left as it is');
  expect(readFileSync(path).equals(damaged)).toBe(true);
});

test('0.1.0, if it is still running, cannot append to an upgraded log', () => {
  const home = copyOf(STEERED);
  inDatabase(join(home, 'foilwright.db'), (older) => {
    const append = older.prepare('INSERT INTO events VALUES (?, ?, ?)');
    STORES.campaigns.open(home);
    expect(() => append.run(TUNNEL, 99, '{}')).toThrow('4 columns');
  });
});

test('an event that could not be read back is not stored', async () => {
  const engine = openTestEngine();
  const id = await engine.create(lookedUp());
  const log = engine.services.library.read(id);
  expect(() => log.append({ type: 'budget-extended', designs: Number.NaN })).toThrow('What was to be saved');
  expect(openTestEngine(engine.services.home).state(id)).toEqual(log.state);
});

test('a fork that 0.1.0 left with no name opens, and an export that lacks a shortlist is refused', async () => {
  const engine = openTestEngine();
  const text = readFileSync(join(STEERED, 'what-if.foilwright'), 'utf8');
  const { campaign } = await engine.call('POST', '/import', text.replace('"name":"What if"', '"name":""'));
  expect(engine.state(campaign).name).toBe('Fork');
  const exported = await (await engine.request('GET', `/campaigns/${campaign}/export`)).json();
  delete exported.attachments[`shortlist/${engine.state(campaign).rounds[0].review.seq}`];
  await expect(engine.call('POST', '/import', exported)).rejects.toThrow('its shortlist is missing');
});

test('a migration sees the problem, and the designs by their index', () => {
  const log = JSON.parse(readFileSync(join(STEERED, 'tunnel.foilwright'), 'utf8'));
  const solved: unknown[] = [];
  const migrate = passOf((event, { seq, problem, designs, events }) => {
    expect([problem.name, events.length]).toEqual(['Tunnel', seq - 1]);
    if (event.type === 'design-evaluated') solved.push(designs[event.index]);
  }, log);
  for (const entry of log.entries) migrate(entry);
  expect(solved).toEqual(SHOWN.campaigns.Tunnel.replay.history.map(({ design }) => design));
});
