import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { memoize } from 'es-toolkit';
import PQueue from 'p-queue';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { direction } from '../../src-shared/problem/objective.ts';
import type { BenchOptions, BenchRow } from '../row.ts';
import { judgeIn, NO_JUDGE, runJob, SEEDS, type Verdict } from './support.ts';

/** A run goes on to the next of these until the judge is satisfied, which spares most of an hour. */
const BUDGETS = [20, 45, 80, 120];
const MOST_SHORTFALL = 0.03;
const NO_DESIGN: Verdict = { score: null, broken: ['no feasible design'], ripples: [0, 0] };

/** From the rows of the jobs' README that begin with a name and a score. */
function referencesIn(folder: string): { name: string; reference: number }[] {
  const rows = readFileSync(join(folder, 'README.md'), 'utf8').matchAll(
    /^\| ([a-z-]+)(?: \(.*?\))? \| ([\d.]+) \|/gm,
  );
  return [...rows].map(([, name, score]) => ({ name, reference: Number(score) }));
}

function inWords({ score, broken, ripples, designs }: Verdict & { designs: number }): string {
  return `${score ?? 'no score'} at ${designs} designs (${[...broken, `ripples ${ripples.join('+')}`].join(', ')})`;
}

/** The design jobs of the shared folder, each scored by its judge and not by the product. */
export async function run({ shared }: BenchOptions): Promise<BenchRow[]> {
  const judge = judgeIn(shared);
  if (!judge) return [{ name: 'Design jobs', measured: NO_JUDGE }];
  const folder = join(shared, 'jobs');
  const references = referencesIn(folder);
  if (references.length === 0) throw new Error(`The README in ${folder} gives no reference scores.`);
  const queue = new PQueue({ concurrency: availableParallelism() });
  return Promise.all(
    references.map(async ({ name, reference }) => {
      const job = join(folder, `${name}.yaml`);
      const better = direction(loadProblem(job));
      const isMet = ({ score, broken }: Verdict): boolean =>
        score !== null && broken.length === 0 && better * (1 - score / reference) <= MOST_SHORTFALL;
      const verdictOn = memoize(async (coordinates: string | null) =>
        coordinates === null ? NO_DESIGN : judge(job, coordinates),
      );
      const verdicts = await queue.addAll(
        SEEDS.map((seed) => async () => {
          const { coordinates, designs } = await runJob(job, seed, BUDGETS, async (result) =>
            isMet(await verdictOn(result.coordinates)),
          );
          return { ...(await verdictOn(coordinates)), designs };
        }),
      );
      return {
        name: `${name}: the judge's score with up to 120 designs, on ${SEEDS.length} seeds`,
        measured: verdicts.map(inWords).join('; '),
        target: `no broken limit, within 3 % of ${reference}`,
        met: verdicts.every(isMet),
      };
    }),
  );
}
