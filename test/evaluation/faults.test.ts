import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Xfoil } from '../../src-main/evaluation/xfoil.ts';
import { nacaByName } from '../../src-shared/airfoil/naca.ts';
import { UserError } from '../../src-shared/errors.ts';
import { scratchFolder } from '../support/scratch.ts';
import { flow, isRunning, lineIn, never, realXfoil, shellScript, xfoilThat } from './support.ts';

const { section } = nacaByName('naca2412');
const cases = [{ section, flow: flow() }];

function stubEnv(name: string, value: string) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** An XFOIL that hangs in a child of its own, as under a wrapper script, and says where. */
function hangingXfoil() {
  const note = join(scratchFolder(), 'note');
  const path = xfoilThat(`sleep 600 & echo "$! $PWD" > "${note}"; wait`);
  const started = async () => {
    const [pid, ...folder] = (await lineIn(note)).split(' ');
    const leftovers = () => ({ running: isRunning(pid), folder: existsSync(folder.join(' ')) });
    expect(leftovers()).toEqual({ running: true, folder: true });
    return leftovers;
  };
  return { path, started };
}

test('a missing XFOIL is named, with the cure', async () => {
  stubEnv('FOILWRIGHT_XFOIL', join(scratchFolder(), 'nothing'));
  await expect(new Xfoil().check()).rejects.toThrow(/not found at .*nothing.*FOILWRIGHT_XFOIL/);
});

describe.skipIf(process.platform === 'win32')('with a faulty XFOIL', () => {
  test.each([
    ['kill -SEGV $$', /self-test: XFOIL crashed with SIGSEGV/],
    ['echo "no such library" >&2; exit 127', /exit code 127 \(no such library\)/],
    ['echo hello', /ended with no result/],
    [`"${realXfoil}" | sed 's/CD = ......../CD =*********/'`, /asterisks/],
    [`"${realXfoil}" | sed 's/CD =  0.00/CD =  0.01/'`, /CD 0.01833, not 1.2294 and 0.00833/],
  ])('%s fails the self-test with its cause', async (body, cause) => {
    const cache = new Map<string, string>();
    await expect(new Xfoil({ path: shellScript(body), cache }).check()).rejects.toThrow(cause);
    expect(cache.size).toBe(0);
  });

  test('a hang is cut off by the CPU limit, retried along another path, and never cached', async () => {
    const cache = new Map<string, string>();
    const path = xfoilThat(`case "$script" in *"ALFA 0.0"*) ;; *) while :; do :; done;; esac
echo "$script" | "${realXfoil}"`);
    const { result, solverRuns } = await new Xfoil({ path, cache }).solve(cases, never);
    expect(result[0].point.status).toBe('converged');
    expect(solverRuns).toBe(2);
    expect([...cache.values()].join()).not.toContain('timeout');
  });

  test.each([
    ['kill -SEGV $$', { status: 'failed', cause: 'XFOIL crashed with SIGSEGV' }],
    ['kill -XCPU $$', { status: 'timeout', cause: 'XFOIL hung and was stopped' }],
    ['echo "Solving BL system\n CD = Infinity"; sleep 600', { status: 'failed', cause: 'XFOIL diverged' }],
  ])('%s on one section fails that section alone', async (body, point) => {
    const { points } = await new Xfoil({ path: xfoilThat(body) }).analyze(section, [flow()], never);
    expect(points).toEqual([point]);
  });

  test('one that breaks after its self-test is blamed, and not the design', async () => {
    const path = shellScript(`exec "${realXfoil}"`);
    const xfoil = new Xfoil({ path });
    await xfoil.check();
    writeFileSync(path, '#!/bin/sh\nexit 3\n');
    await expect(xfoil.solve(cases, never)).rejects.toThrow(UserError);
  });

  test('it is given no secrets', async () => {
    stubEnv('ANTHROPIC_API_KEY', 'secret');
    const seen = join(scratchFolder(), 'environment');
    await new Xfoil({ path: shellScript(`env > "${seen}"; exec "${realXfoil}"`) }).check();
    expect(readFileSync(seen, 'utf8')).toMatch(/^PATH=/m);
    expect(readFileSync(seen, 'utf8')).not.toContain('secret');
  });

  test('a stop ends it and removes its folder', async () => {
    const { path, started } = hangingXfoil();
    const stop = new AbortController();
    const solving = new Xfoil({ path }).solve(cases, stop.signal);
    const leftovers = await started();
    stop.abort(new Error('stopped'));
    await expect(solving).rejects.toThrow('stopped');
    expect(leftovers().folder).toBe(false);
    await expect.poll(leftovers).toEqual({ running: false, folder: false });
  });

  test.each(['SIGKILL', 'SIGINT'])('%s to our whole process group leaves nothing behind', async (signal) => {
    const { path, started } = hangingXfoil();
    const driver = new URL('../../src-main/evaluation/xfoil.ts', import.meta.url);
    const script = `const { Xfoil } = await import(${JSON.stringify(driver)});
      await new Xfoil({ path: ${JSON.stringify(path)} }).solve(${JSON.stringify(cases)}, new AbortController().signal);`;
    const parent = spawn(
      process.execPath,
      ['--experimental-strip-types', '--input-type=module', '-e', script],
      {
        detached: true,
        stdio: 'ignore',
      },
    );
    const leftovers = await started();
    process.kill(-Number(parent.pid), signal);
    await once(parent, 'exit');
    await expect.poll(leftovers).toEqual({ running: false, folder: false });
  });
});
