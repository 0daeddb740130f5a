import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { program } from 'commander';
import { loadSection } from '../../src-main/files/load-section.ts';
import { BUNDLED_WEIGHTS } from '../../src-main/optimizer/prior/bundled.ts';
import { readModel } from '../../src-main/optimizer/prior/model.ts';
import { priorOf } from '../../src-main/optimizer/prior/prior.ts';
import { cstSection } from '../../src-shared/airfoil/cst.ts';
import { fitCst } from '../../src-shared/airfoil/cst-fit.ts';
import type { NamedSection } from '../../src-shared/airfoil/section.ts';
import { surfacesOf } from '../../src-shared/airfoil/surfaces.ts';
import { randomStream } from '../../src-shared/random.ts';
import { drawAngle, drawSetting, drawSweep } from './conditions.ts';
import { nudged } from './optimize.ts';
import { printReport } from './report.ts';
import { appendSample, resumeSamples, type Sample } from './samples.ts';
import { type Plan, solvePlan } from './solve.ts';

const NEIGHBOUR = { order: 7, step: 0.015 };

/** The section as it is at a random flow, and two neighbours of it at another. */
function plansOf({ name, section }: NamedSection): Record<'real' | 'first' | 'second', Plan> {
  const random = randomStream('assess', name);
  const drawFlow = (): Pick<Plan, 'setting' | 'angles'> => ({
    setting: drawSetting(random),
    angles: drawSweep(random, drawAngle(random, surfacesOf(section))),
  });
  const [own, shared] = [drawFlow(), drawFlow()];
  const fitted = fitCst(section, NEIGHBOUR.order);
  const neighbour = (suffix: string): Plan => ({
    name: `${name} ${suffix}`,
    section: cstSection(nudged(random, fitted, NEIGHBOUR.step)),
    ...shared,
  });
  return { real: { name, section, ...own }, first: neighbour('first'), second: neighbour('second') };
}

async function assess(folder: string, { weights, keep }: { weights: string; keep?: string }): Promise<void> {
  const kept = keep ? resumeSamples(keep) : [];
  const solve = async (plan: Plan): Promise<Sample> => {
    const known = kept.find(({ name }) => name === plan.name);
    if (known) return known;
    const sample = await solvePlan(plan);
    if (keep) appendSample(keep, sample);
    return sample;
  };
  const sections: Sample[] = [];
  const neighbours: [Sample, Sample][] = [];
  for (const name of readdirSync(folder).filter((file) => /\.dat$/i.test(file))) {
    const { section } = loadSection(join(folder, name));
    const { real, first, second } = plansOf({ name, section });
    sections.push(await solve(real));
    neighbours.push([await solve(first), await solve(second)]);
  }
  if (sections.length === 0) program.error(`${folder} holds no .dat files.`);
  printReport(priorOf(readModel(weights)), sections, neighbours);
}

await program
  .description('Compares the prior with XFOIL on sections that it was not trained on')
  .argument('<folder>', 'a folder of .dat coordinate files')
  .option('--weights <file>', 'the weights to assess', BUNDLED_WEIGHTS)
  .option('--keep <samples>', "a file that keeps XFOIL's results for the next run")
  .action(assess)
  .parseAsync();
