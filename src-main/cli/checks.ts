import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from 'es-toolkit';
import { desktopObstacle } from '../../bin/launcher/desktop.js';
import { electronBinary, hasDisplay } from '../../bin/launcher/electron.js';
import { messageOf } from '../../src-shared/errors.ts';
import { findKey, memoryKeyStore } from '../api/keys.ts';
import { HEADLESS_LIBRARY } from '../evaluation/xfoil/program.ts';
import { Xfoil } from '../evaluation/xfoil.ts';
import { bundledPath, dataFolder, pageFolder } from '../paths.ts';
import { openCampaignDatabase } from '../store/campaign-database.ts';
import type { Database } from '../store/database.ts';
import { SettingsStore } from '../store/settings-store.ts';

interface Finding {
  status: 'ok' | 'note' | 'fault';
  /** What was found and, unless all is well, the cure. */
  detail: string;
}

export interface Check extends Finding {
  part: string;
}

const ok = (detail: string): Finding => ({ status: 'ok', detail });
const note = (detail: string): Finding => ({ status: 'note', detail });
const fault = (detail: string): Finding => ({ status: 'fault', detail });

const packageFolder = join(pageFolder, '..', '..');

const checks: Record<string, () => Finding | Promise<Finding>> = {
  // The launcher has already replaced a Node that is too old.
  Node: () => ok(`${process.versions.node} at ${process.execPath}`),
  Build: checkBuild,
  Database: checkDatabase,
  XFOIL: checkXfoil,
  Preload: checkPreload,
  Display: checkDisplay,
  Electron: checkElectron,
  'Claude key': checkKey,
};

export function checkEachPart(): Promise<Check[]> {
  return Promise.all(
    Object.entries(checks).map(async ([part, check]) => {
      try {
        return { part, ...(await check()) };
      } catch (error) {
        return { part, ...fault(messageOf(error)) };
      }
    }),
  );
}

function checkBuild(): Finding {
  const missing = [join(pageFolder, 'index.html'), bundledPath('resources')].find(
    (path) => !existsSync(path),
  );
  if (!missing) return ok(packageFolder);
  return fault(`${missing} is missing. Run \`npm run build\` in a checkout, or install Foilwright again.`);
}

function withDatabase<Result>(read: (database: Database) => Result): Result {
  const database = openCampaignDatabase(dataFolder());
  try {
    return read(database);
  } finally {
    database.close();
  }
}

function checkDatabase(): Finding {
  return withDatabase((database) => {
    const [{ quick_check: verdict }] = database.rows<{ quick_check: string }>('PRAGMA quick_check(1)');
    if (verdict !== 'ok') {
      return fault(
        `${database.path} is damaged. Restore it from a backup, or move it aside to start a new one.`,
      );
    }
    // Opening succeeds on a read-only file; only a write shows that campaigns can be saved.
    database.transaction(() => database.run('DELETE FROM settings WHERE 0'));
    return ok(`${database.path} is sound and writable`);
  });
}

async function checkXfoil(): Promise<Finding> {
  // The database's own check reports a fault in it.
  const [, settings] = attempt(() => withDatabase((database) => new SettingsStore(database).read()));
  // With no cache, the self-test really runs.
  const xfoil = new Xfoil({ path: process.env.FOILWRIGHT_XFOIL || settings?.xfoilPath });
  const { path, version, preload } = await xfoil.check();
  return ok(`${version} at ${path} passed its self-test${preload ? ', with the preload library' : ''}`);
}

function checkPreload(): Finding {
  if (process.platform !== 'linux') return ok('not needed on this system');
  const library = bundledPath('xfoil', HEADLESS_LIBRARY);
  if (existsSync(library)) return ok(library);
  return note(
    `not built, and Debian's XFOIL needs it. Install gcc and run: node "${bundledPath('xfoil', 'build.js')}"`,
  );
}

function checkDisplay(): Finding {
  if (hasDisplay()) return ok('found');
  return note('none. Run `foilwright serve` and open it from another computer through an ssh tunnel.');
}

function checkElectron(): Finding {
  const obstacle = desktopObstacle(packageFolder);
  if (obstacle) return note(`${obstacle}, so the app is served to a browser.`);
  const binary = electronBinary(packageFolder);
  return binary
    ? ok(binary)
    : note('not downloaded yet. The next start tries, or run `npx install-electron`.');
}

async function checkKey(): Promise<Finding> {
  if (await findKey(memoryKeyStore())) return ok('ANTHROPIC_API_KEY is set');
  return note(
    'none in the environment. Set ANTHROPIC_API_KEY or enter one in Settings; the built-in advisor needs none.',
  );
}
