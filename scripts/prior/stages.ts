import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { MODEL_FILES } from '../../src-main/optimizer/prior/model.ts';
import { type Polar, polarOf } from './dataset.ts';
import { generate, sampleMaker } from './generate.ts';
import { type Recipe, sampleNames } from './recipe.ts';
import { readSamples } from './samples.ts';
import { train } from './train.ts';

/** The named samples of a set, solving those that the folder lacks. */
async function polarsOf({ sets }: Recipe, set: string, names: string[], folder: string): Promise<Polar[]> {
  const file = join(folder, `${set}.jsonl`);
  await generate(file, names, sampleMaker(sets[set], folder));
  const byName = new Map(Array.from(readSamples(file), (sample) => [sample.name, polarOf(sample)]));
  return names.flatMap((name) => byName.get(name) ?? []);
}

/** Does what the folder lacks of a recipe, and returns the folder of the last stage's model. */
export async function runStages(
  recipe: Recipe,
  folder: string,
  report: (news: string) => void,
): Promise<string> {
  mkdirSync(folder, { recursive: true });
  let from: string | undefined;
  for (const { name, samples, schedule } of recipe.stages) {
    const out = join(folder, name);
    if (!existsSync(join(out, MODEL_FILES.description))) {
      const polars: Polar[][] = [];
      for (const [set, ranges] of Object.entries(samples)) {
        const names = sampleNames(set, ranges);
        report(`${name}: ${names.length} ${set} shapes`);
        polars.push(await polarsOf(recipe, set, names, folder));
      }
      train(polars.flat(), { ...schedule, from }, out, (step) => {
        if (step % 1000 === 0) report(`${name}: step ${step} of ${schedule.steps}`);
      });
    }
    from = out;
  }
  return from ?? folder;
}
