import { SingleBar } from 'cli-progress';
import { Command } from 'commander';
import { Xfoil } from '../src-main/evaluation/xfoil.ts';
import { loadProblem } from '../src-main/files/load-problem.ts';
import { writeTextFile } from '../src-main/files/text-file.ts';
import { messageOf } from '../src-shared/errors.ts';
import { buildHeadlessLibrary } from '../xfoil/build.js';
import { computePool } from './compute-pool.ts';

async function makePool(problemFile: string, poolFile: string): Promise<void> {
  const problem = loadProblem(problemFile);
  buildHeadlessLibrary();
  const bar = new SingleBar({ noTTYOutput: true, notTTYSchedule: 30_000 });
  const showProgress = (done: number, total: number): void =>
    bar.isActive ? bar.update(done) : bar.start(total, done);
  const csv = await computePool(problem, new Xfoil(), new AbortController().signal, showProgress);
  bar.stop();
  writeTextFile(poolFile, csv);
  console.error(`Wrote ${csv.trim().split('\n').length - 1} confirmed designs to ${poolFile}.`);
}

const program = new Command('npm run pool --')
  .description('Solve every design of a stepped, single-point problem with XFOIL.')
  .argument('<problem>', 'a problem file, or the name of an example')
  .argument('<out.csv>', 'the pool to write')
  .action(makePool);
await program.parseAsync().catch((error) => program.error(messageOf(error)));
