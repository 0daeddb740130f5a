import { program } from 'commander';
import type { Prior } from '../../src-main/optimizer/prior/contract.ts';
import { readModel } from '../../src-main/optimizer/prior/model.ts';
import { priorOf } from '../../src-main/optimizer/prior/prior.ts';
import { surfacesOf } from '../../src-shared/airfoil/surfaces.ts';
import { randomStream } from '../../src-shared/random.ts';
import { drawAngle, drawSetting, drawSweep } from './conditions.ts';
import { optimized } from './optimize.ts';
import { appendSample, resumeSamples } from './samples.ts';
import { drawSection } from './shapes.ts';
import { type Plan, solvePlan } from './solve.ts';

interface Options {
  seed: string;
  shapes: number;
  optimizeWith?: string;
}

function planOf(name: string, prior: Prior | null): Plan {
  const random = randomStream('sample', name);
  const drawn = drawSection(random);
  const setting = drawSetting(random);
  const { section, angle } = prior
    ? optimized(random, prior, drawn, setting)
    : { section: drawn, angle: drawAngle(random, surfacesOf(drawn)) };
  return { name, section, setting, angles: drawSweep(random, angle) };
}

async function generate(file: string, { seed, shapes, optimizeWith }: Options): Promise<void> {
  const prior = optimizeWith ? priorOf(readModel(optimizeWith)) : null;
  for (let index = resumeSamples(file).length; index < shapes; index++) {
    appendSample(file, await solvePlan(planOf(`${seed}/${index}`, prior)));
    if ((index + 1) % 100 === 0) console.log(`${index + 1} of ${shapes} shapes`);
  }
}

await program
  .description('Solves random shapes with XFOIL, as training data for the prior. Run it again to resume.')
  .argument('<samples>', 'the file to add to')
  .requiredOption('--seed <text>', 'use another for each file')
  .option('--shapes <count>', 'stop when the file holds this many', Number, 5000)
  .option('--optimize-with <weights>', 'improve each shape with these weights before solving it')
  .action(generate)
  .parseAsync();
