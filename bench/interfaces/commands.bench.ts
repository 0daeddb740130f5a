import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { median, range } from 'd3-array';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { type Env, removeFolder, runCli, temporaryFolder } from '../../test/support/app.ts';
import { THREE_POINT_GLIDER } from '../../test/support/three-point-glider.ts';
import type { Benchmark, BenchRow } from '../row.ts';
import { saveLongCampaign } from '../screen/long-campaign.ts';
import { saveCopies } from './copies.ts';

const MILLION_POINT_GRID = `
shape: {family: naca4, m: {min: 0.25, max: 8, step: 0.25}, p: {min: 1.5, max: 7.5, step: 0.2}, t: {min: 6, max: 22, step: 0.5}}
points: [{alpha: {min: 0, max: 7.5, step: 0.25}, re: 7e5}]
objective: max-lift-to-drag`;

interface Timing {
  env?: Env;
  repeats?: number;
  targetSeconds?: number;
}

/** The median wall time of the built command. With no data folder given, each run gets an empty one. */
async function timed(
  name: string,
  args: string[],
  { env, repeats = 3, targetSeconds }: Timing = {},
): Promise<BenchRow> {
  const times: number[] = [];
  for (const _ of range(repeats)) {
    const { exitCode, stderr, durationMs } = await runCli(args, env);
    if (exitCode !== 0) throw new Error(`${name}: ${stderr}`);
    times.push(durationMs / 1000);
  }
  const seconds = median(times) ?? Number.NaN;
  const verdict = targetSeconds && { target: `under ${targetSeconds} s`, met: seconds < targetSeconds };
  return { name, measured: `${seconds.toFixed(seconds < 1 ? 3 : 2)} s`, ...verdict };
}

async function onCampaign(size: string, campaign: string, home: string): Promise<BenchRow[]> {
  const env = { FOILWRIGHT_HOME: home };
  const file = join(home, `${campaign}.foilwright`);
  const commands = [
    ['replay', campaign],
    ['save', campaign, '--history', join(home, `${campaign}.csv`)],
    ['report', campaign, '--out', join(home, 'report.html')],
    ['export', campaign, '--out', file],
    ['import', file],
    ['fork', campaign, '--at', '5'],
    ['resume', campaign, '--extend', '1'],
  ];
  const rows: BenchRow[] = [];
  for (const args of commands) rows.push(await timed(`\`${args[0]}\`, ${size}`, args, { env }));
  return rows;
}

export const run: Benchmark = async () => {
  const home = temporaryFolder();
  const env = { FOILWRIGHT_HOME: home };
  const grid = join(home, 'grid.yaml');
  writeFileSync(grid, MILLION_POINT_GRID);
  try {
    const rows = [
      await timed('`--help`', ['--help'], { repeats: 15, targetSeconds: 0.15 }),
      await timed('`run paper-benchmark`, live XFOIL, empty cache', ['run', 'paper-benchmark'], {
        repeats: 5,
        targetSeconds: 2,
      }),
      await timed('`run`, a million-point grid, 15 designs', ['run', grid]),
      await timed('`analyze`, one point', ['analyze', 'naca2412', '--re', '5e5', '--alpha', '3']),
      await timed('`analyze`, 41 points', ['analyze', 'naca2412', '--re', '5e5', '--alpha', '0:10:0.25']),
      await timed('`inspect`', ['inspect', 'naca2412']),
    ];
    const small = await saveLongCampaign(home, loadProblem(THREE_POINT_GLIDER), 45);
    rows.push(
      await timed('`list`, 1 campaign', ['list'], { env }),
      ...(await onCampaign('45 designs', small, home)),
    );
    await saveCopies(home, small, 500);
    rows.push(await timed('`list`, 500 campaigns', ['list'], { env }));
    const large = await saveLongCampaign(home, loadProblem(THREE_POINT_GLIDER), 5000);
    return [...rows, ...(await onCampaign('5,000 designs', large, home))];
  } finally {
    removeFolder(home);
  }
};
