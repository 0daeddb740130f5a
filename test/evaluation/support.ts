import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import which from 'which';
import type { Flow } from '../../src-shared/flow.ts';
import { buildHeadlessLibrary } from '../../xfoil/build.js';
import { scratchFolder } from '../support/scratch.ts';

buildHeadlessLibrary();

export const never = new AbortController().signal;
export const realXfoil = which.sync(process.env.FOILWRIGHT_XFOIL || 'xfoil');

export function flow(settings: Partial<Flow> = {}): Flow {
  const stream = { re: 1e6, reScaling: 'fixed', mach: 0, ncrit: 9, tripTop: 1, tripBottom: 1 } as const;
  return { given: 'alpha', value: 5, ...stream, ...settings };
}

export function shellScript(body: string): string {
  const path = join(scratchFolder(), 'my xfoil');
  writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return path;
}

/** Real XFOIL for the self-test, and `body` for every other script, which it finds in `$script`. */
export function xfoilThat(body: string): string {
  return shellScript(`script=$(cat)
case "$script" in *"N 5.0"*) echo "$script" | "${realXfoil}"; exit;; esac
${body}`);
}

/** A dead process that nobody has collected yet is not running. */
export function isRunning(pid: number | string): boolean {
  return /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout);
}

/** Waits for a script to write a line to `file`. */
export async function lineIn(file: string): Promise<string> {
  await expect.poll(() => existsSync(file) && readFileSync(file, 'utf8').endsWith('\n')).toBe(true);
  return readFileSync(file, 'utf8').trim();
}
