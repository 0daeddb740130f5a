import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { execa } from 'execa';
import { launcher } from '../support/app.ts';
import { messageIn, missingFrom, RUN, type Scenario, type Site, type Verdict } from './harness.ts';

/** Runs a script in a mount namespace of its own, which needs no privilege and ends with the script. */
function withPrivateMounts(site: Site, script: string, args: string[]) {
  const command = [
    '--map-root-user',
    '--mount',
    'sh',
    '-c',
    script,
    'sh',
    process.execPath,
    launcher,
    ...args,
  ];
  return execa('unshare', command, { env: { ...site.env, ANTHROPIC_API_KEY: undefined }, reject: false });
}

/** Meets `fault` while extending a saved campaign, and then has to finish as an unbroken one does. */
async function extendingUnder(site: Site, fault: string, after = ''): Promise<Verdict> {
  if ((await withPrivateMounts(site, 'true', [])).failed) return { lost: 0, skipped: 'needs unshare' };
  const run = [...RUN, '--evaluator', 'pool'];
  const { campaign } = await site.json(run);
  const unbroken = await site.json([...run, '--iterations', '40'], {
    FOILWRIGHT_HOME: join(site.folder, 'unbroken'),
  });
  const result = await withPrivateMounts(site, `${fault} && "$@"; ${after}`, [
    'resume',
    campaign,
    '--extend',
    '30',
  ]);
  const [{ planned }] = await site.json(['list']);
  const { history } = await site.json(['resume', campaign, '--extend', String(45 - planned)]);
  return { lost: missingFrom(history, unbroken.history), message: messageIn(result) };
}

/** The file must be refused and left byte for byte, and once put right must give everything back. */
async function spoiledDatabase(site: Site, spoil: (path: string) => void): Promise<Verdict> {
  const { campaign, history } = await site.json(RUN);
  const path = join(site.home, 'foilwright.db');
  const sound = readFileSync(path);
  spoil(path);
  const spoiled = readFileSync(path);
  const result = await site.cli(['resume', campaign, '--extend', '1']);
  if (!readFileSync(path).equals(spoiled)) throw new Error('The database was written to.');
  writeFileSync(path, sound);
  return { lost: missingFrom(await site.history(campaign), history), message: messageIn(result) };
}

const scribble = (from: number) => (path: string) => writeFileSync(path, readFileSync(path).fill(0x5a, from));

export const storageFaults: Scenario[] = [
  {
    name: 'a full disk',
    cause: /disk.* full/,
    run: (site) =>
      extendingUnder(
        site,
        'h="$FOILWRIGHT_HOME"; mv "$h" "$h.kept" && mkdir "$h" && ' +
          'mount -t tmpfs -o size=$(($(du -sk "$h.kept" | cut -f1) + 400))k none "$h" && cp -r "$h.kept/." "$h"',
        'rm -r "$h.kept"; cp -r "$h" "$h.kept"; umount "$h"; rmdir "$h"; mv "$h.kept" "$h"',
      ),
  },
  {
    name: 'a read-only data folder',
    cause: /read-only/,
    run: (site) =>
      extendingUnder(site, 'h="$FOILWRIGHT_HOME"; mount --bind "$h" "$h" && mount -o remount,bind,ro "$h"'),
  },
  {
    name: 'a database with a damaged header',
    cause: /damaged/,
    run: (site) => spoiledDatabase(site, scribble(0)),
  },
  {
    name: 'a database with damaged pages',
    cause: /damaged/,
    run: (site) => spoiledDatabase(site, scribble(40_000)),
  },
  {
    name: 'a database from a newer version',
    cause: /newer Foilwright/,
    run: (site) =>
      spoiledDatabase(site, (path) => new Sqlite(path).exec('PRAGMA user_version = 999').close()),
  },
  {
    name: 'an export from a newer version',
    cause: /newer Foilwright/,
    async run(site) {
      const { campaign, history } = await site.json(RUN);
      const file = join(site.folder, 'newer.foilwright');
      await site.json(['export', campaign, '--out', file]);
      writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), version: 999 }));
      const message = messageIn(await site.cli(['import', file]));
      return { lost: missingFrom(await site.history(campaign), history), message };
    },
  },
];
