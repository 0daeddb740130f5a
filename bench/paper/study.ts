import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import type { ArmResults } from '../../src-shared/study/results.ts';

const LAUNCHER = join(import.meta.dirname, '..', '..', 'bin', 'foilwright.js');

export interface TimedStudy {
  methods: ArmResults[];
  seconds: number;
  cpuSeconds: number;
  peakMegabytes: number;
}

/** Runs a study on the paper's benchmark through the built command, from its start to its written report. */
export async function timedStudy(
  study: object,
  flags: string[] = [],
  env: Record<string, string> = {},
): Promise<TimedStudy> {
  const folder = mkdtempSync(join(tmpdir(), 'foilwright-bench-'));
  const [file, usageFile] = [join(folder, 'study.yaml'), join(folder, 'usage.json')];
  writeFileSync(file, JSON.stringify({ problem: 'paper-benchmark', ...study }));
  const meter = pathToFileURL(join(import.meta.dirname, 'meter.js')).href;
  try {
    const { stdout, durationMs } = await execa(
      process.execPath,
      ['--import', meter, LAUNCHER, 'study', file, '--out', folder, '--json', ...flags],
      { env: { ...env, FOILWRIGHT_HOME: folder, USAGE_FILE: usageFile } },
    );
    const { maxRSS, userCPUTime, systemCPUTime }: NodeJS.ResourceUsage = JSON.parse(
      readFileSync(usageFile, 'utf8'),
    );
    return {
      methods: JSON.parse(stdout).methods,
      seconds: durationMs / 1000,
      cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
      peakMegabytes: (maxRSS * 1024) / 1e6,
    };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
