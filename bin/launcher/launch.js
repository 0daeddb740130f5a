import { existsSync } from 'node:fs';
import { enableCompileCache } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { cacheFolder } from './fit-node.js';
import { say } from './processes.js';

export const packageFolder = join(import.meta.dirname, '..', '..');

/**
 * Runs the command on the command line or, given none, opens the app.
 * @returns {Promise<void>}
 */
export async function launch() {
  const commandLine = join(packageFolder, 'out', 'cli.js');
  if (!existsSync(commandLine)) {
    throw new Error(`Foilwright is not built yet. Run \`npm run build\` in ${packageFolder}.`);
  }
  if (process.argv.length === 2) {
    const { runDesktop } = await import('./desktop.js');
    const obstacle = await runDesktop(packageFolder);
    if (!obstacle) return;
    say(`The desktop window cannot open: ${obstacle}.\nServing the same app to your browser instead.`);
    process.argv.push('serve', '--open');
  }
  enableCompileCache(join(cacheFolder(), 'compiled'));
  await import(pathToFileURL(commandLine).href);
}
