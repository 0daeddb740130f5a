import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { checkout, removeFolder, temporaryFolder } from '../support/app.ts';

/** Claims to be Node 20 unless it was relaunched, and then does as its argument says. */
const program = `
import { onFitNode } from '${pathToFileURL(join(checkout, 'bin/launcher/fit-node.js'))}';
if (!process.send) Object.defineProperties(process.versions, { node: { value: '20.20.2' }, napi: { value: '9' } });
onFitNode(() => {
  process.on('SIGINT', () => process.exit(42));
  console.log(JSON.stringify(process.argv.slice(2)));
  if (process.argv[2] === 'wait') setTimeout(() => console.log('ran on'), 60_000);
  else process.exitCode = 7;
});`;

/** Stands in for micromamba by linking this Node into the prefix. */
const micromamba = `#!/bin/sh
echo solving
while [ "$1" != --prefix ]; do shift; done
/bin/mkdir -p "$2/bin" && /bin/ln -s '${process.execPath}' "$2/bin/node"`;

describe.skipIf(process.platform === 'win32')('on a Node that is too old', () => {
  let home: string;
  beforeEach(() => {
    home = temporaryFolder();
    mkdirSync(join(home, 'bin'));
    writeFileSync(join(home, 'bin', 'micromamba'), micromamba, { mode: 0o755 });
    writeFileSync(join(home, 'program.mjs'), program);
  });
  afterEach(() => removeFolder(home));

  const launch = (args: string[], PATH = join(home, 'bin')) =>
    execa(process.execPath, [join(home, 'program.mjs'), ...args], {
      env: { HOME: home, PATH },
      extendEnv: false,
      reject: false,
    });

  async function signalled(signal: NodeJS.Signals) {
    const launcher = launch(['wait']);
    launcher.stdout.once('data', () => launcher.kill(signal));
    // This settles only when the relaunched process, too, has let go of the pipes.
    return await launcher;
  }

  test('without micromamba, it says what to install', async () => {
    const { exitCode, stderr } = await launch([], home);
    expect(exitCode).toBe(1);
    expect(stderr).toMatch(
      /^Foilwright needs Node 22.14 or later, and this is Node 20.20.2. Install Node 24[^\n]*$/,
    );
  });

  test('it installs a Node once, says so, and passes arguments and the exit code through', async () => {
    const first = await launch(['a b', 'é']);
    expect(first).toMatchObject({ exitCode: 7, stdout: '["a b","é"]' });
    expect(first.stderr).toContain("Installing conda-forge's Node");
    expect(await launch([], home)).toMatchObject({ exitCode: 7, stderr: '' });
  });

  test('signals reach the command, and its ending is the launcher’s', async () => {
    expect(await signalled('SIGINT')).toMatchObject({ exitCode: 42 });
    expect(await signalled('SIGTERM')).toMatchObject({ signal: 'SIGTERM' });
  });

  test('SIGKILL of the launcher ends the command', async () => {
    expect(await signalled('SIGKILL')).toMatchObject({ signal: 'SIGKILL', stdout: '["wait"]' });
  });
});
