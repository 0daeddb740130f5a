import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { runDesktop } from '../../bin/launcher/desktop.js';
import { removeFolder, temporaryFolder } from '../support/app.ts';

// Shell scripts stand in for Electron's binary: these tests are about the launcher around it.
describe.runIf(process.platform === 'linux')('opening the desktop window', () => {
  let install: string;
  beforeEach(() => {
    install = temporaryFolder();
    vi.stubEnv('DISPLAY', ':0');
    vi.stubEnv('WAYLAND_DISPLAY', undefined);
    vi.spyOn(process, 'getuid').mockReturnValue(1000);
  });
  afterEach(() => {
    vi.unstubAllEnvs();
    vi.restoreAllMocks();
    removeFolder(install);
  });

  function addElectron(files: Record<string, string>) {
    for (const [name, text] of Object.entries({ 'package.json': '{}', ...files })) {
      const path = join(install, 'node_modules', 'electron', name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text, { mode: 0o755 });
    }
  }
  const addBinary = (script: string) =>
    addElectron({ 'path.txt': 'electron', 'dist/electron': `#!/bin/sh\n${script}` });

  test('Electron gets the package and no other argument', async () => {
    vi.stubEnv('ELECTRON_RUN_AS_NODE', '1');
    addBinary('echo "$@$ELECTRON_RUN_AS_NODE" > "$1/arguments"');
    expect(await runDesktop(install)).toBeUndefined();
    expect(readFileSync(join(install, 'arguments'), 'utf8')).toBe(`${install}\n`);
  });

  test('with no display, or as root, it is not tried', async () => {
    addBinary('exit 0');
    vi.spyOn(process, 'getuid').mockReturnValue(0);
    expect(await runDesktop(install)).toContain('root');
    vi.stubEnv('DISPLAY', undefined);
    expect(await runDesktop(install)).toBe('there is no display');
  });

  test.each([
    [
      'echo "FATAL: The SUID sandbox helper binary was found" >&2; kill -TRAP $$',
      "refused Electron's sandbox",
    ],
    ['echo "Missing X server or \\$DISPLAY" >&2; exit 1', 'the display does not answer'],
    ['echo "libnss3.so: cannot open shared object file" >&2; exit 127', 'libnss3.so'],
  ])('a failed start is explained: %s', async (script, reason) => {
    addBinary(`ulimit -c 0; ${script}`);
    expect(await runDesktop(install)).toContain(reason);
  });

  test.each([
    ['fails', 'process.exit(1)'],
    ['never begins', 'setInterval(() => {}, 1000)'],
  ])('a download that %s is given up', async (_how, installer) => {
    addElectron({ 'install.js': installer });
    expect(await runDesktop(install)).toContain('could not be downloaded');
  });
});
