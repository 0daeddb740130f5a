import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getConfig, validateConfiguration } from 'app-builder-lib/out/util/config/config.js';
import { DebugLogger } from 'builder-util';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { checkout } from '../support/app.ts';
import { scratchFolder } from '../support/scratch.ts';

test("the installers' configuration fits electron-builder's schema", async () => {
  const configuration = await getConfig(checkout, join(checkout, 'electron-builder.yml'), null);
  await validateConfiguration(configuration, new DebugLogger(false));
  expect(configuration.deb?.depends).toContain('xfoil');
  // Without it, the app could not trust a company's proxy.
  expect(configuration.electronFuses?.enableNodeOptionsEnvironmentVariable).toBe(true);
});

test('a checkout that converts line ends, as on Windows, gets the committed ones', async () => {
  const folder = scratchFolder();
  const git = (...args: string[]) => execa('git', ['-c', 'core.autocrlf=true', ...args], { cwd: folder });
  await git('init');
  copyFileSync(join(checkout, '.gitattributes'), join(folder, '.gitattributes'));
  writeFileSync(join(folder, 'source.ts'), 'one\ntwo\n');
  await git('add', '.');
  await git('checkout-index', '--prefix=copy/', 'source.ts');
  expect(readFileSync(join(folder, 'copy', 'source.ts'), 'utf8')).toBe('one\ntwo\n');
});

test('the npm tarball is built, and carries what XFOIL needs', async () => {
  const { stdout } = await execa('npm', ['pack', '--dry-run', '--json', '--ignore-scripts'], {
    cwd: checkout,
  });
  const files: string[] = JSON.parse(stdout)[0].files.map(({ path }: { path: string }) => path);
  const needed = [
    'bin/foilwright.js',
    'out/cli.js',
    'out/optimizer-worker.js',
    'out/renderer/index.html',
    'resources/examples/paper-benchmark.yaml',
    'xfoil/watchdog.mjs',
    ...(process.platform === 'linux' ? ['xfoil/libfoilwright-headless.so'] : []),
  ];
  expect(files).toEqual(expect.arrayContaining(needed));
  expect(files.filter((path) => path.endsWith('.ts'))).toEqual([]);
});
