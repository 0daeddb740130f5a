import { cpSync, existsSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

/**
 * `npm install --global GIT_URL` builds in a temporary clone by running npm again. That inner npm
 * inherits `--global` and links the package's place to the clone, so the outer one unpacks through the
 * link into a folder that it then deletes. This puts the folder back, once the inner npm has finished.
 * @param {string} clone
 * @returns {void}
 */
export function undoGlobalLink(clone) {
  const { npm_config_global, npm_config_global_prefix = '', _PACOTE_NO_PREPARE_: isInnerNpm } = process.env;
  if (npm_config_global !== 'true' || isInnerNpm || !basename(clone).startsWith('git-clone')) return;
  const place = join(
    npm_config_global_prefix,
    process.platform === 'win32' ? '' : 'lib',
    'node_modules',
    'foilwright',
  );
  if (!existsSync(place) || realpathSync(place) !== realpathSync(clone)) return;
  unlinkSync(place);
  // The link also swept away the one package that is not bundled, which the outer npm had unpacked there.
  const driver = join('node_modules', 'better-sqlite3');
  cpSync(join(clone, driver), join(place, driver), { recursive: true });
}
