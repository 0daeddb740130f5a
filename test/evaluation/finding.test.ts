import { chmodSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { locateXfoil } from '../../src-main/evaluation/xfoil/locate.ts';
import { Xfoil } from '../../src-main/evaluation/xfoil.ts';
import { scratchFolder } from '../support/scratch.ts';
import { never, realXfoil, shellScript } from './support.ts';

function installed() {
  const folder = scratchFolder();
  const path = join(folder, 'xfoil');
  writeFileSync(path, `#!/bin/sh\nexec "${realXfoil}"\n`, { mode: 0o755 });
  return { folder, path };
}

describe.skipIf(process.platform === 'win32')('the path to XFOIL', () => {
  test('may be its folder, be quoted or start from home', () => {
    const { folder, path } = installed();
    vi.stubEnv('HOME', folder);
    onTestFinished(() => void vi.unstubAllEnvs());
    const typed = [folder, `"${path}"`, ` '${folder}/' `, '~/xfoil', '"~"'];
    expect(typed.map((each) => locateXfoil(each))).toEqual(typed.map(() => path));
  });

  test('gets its own cause when it is wrong, and no advice to install', () => {
    const { folder, path } = installed();
    chmodSync(path, 0o644);
    expect(() => locateXfoil(path)).toThrow(/not marked as a program.*chmod \+x/);
    expect(() => locateXfoil(folder)).toThrow(/not marked as a program/);
    rmSync(path);
    expect(() => locateXfoil(folder)).toThrow(/is a folder with no xfoil in it\. Correct the path/);
    expect(() => locateXfoil(path)).toThrow(/not found at .*xfoil\. Correct the path/);
  });

  test('is not taken to work once the program has moved', async () => {
    const { path } = installed();
    const xfoil = new Xfoil({ path });
    await xfoil.check();
    renameSync(path, `${path}.old`);
    await expect(xfoil.check()).rejects.toThrow(/not found/);
  });

  test("loses its pass when a wrapper's target has gone", async () => {
    const { path } = installed();
    const xfoil = new Xfoil({ path: shellScript(`exec "${path}"`), cache: new Map() });
    await xfoil.check();
    rmSync(path);
    await expect(xfoil.selfTest(never)).rejects.toThrow(/failed its self-test/);
    await expect(xfoil.check()).rejects.toThrow(/failed its self-test/);
  });
});
