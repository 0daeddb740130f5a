import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import PQueue from 'p-queue';
import { readModel } from '../../src-main/optimizer/prior/model.ts';
import { priorOf } from '../../src-main/optimizer/prior/prior.ts';
import { surfacesOf } from '../../src-shared/airfoil/surfaces.ts';
import { randomStream } from '../../src-shared/random.ts';
import { drawSetting, drawSweep, idealAngle } from './conditions.ts';
import { mostly } from './draw.ts';
import { optimized } from './optimize.ts';
import type { SampleSet } from './recipe.ts';
import { appendSample, resumeSamples, type Sample } from './samples.ts';
import { sweep } from './sweep.ts';

/** Everything about a sample follows from its name, and from the stage in `folder` that its set is optimized on. */
export function sampleMaker(set: SampleSet, folder: string): (name: string) => Promise<Sample> {
  const search = set.search && { ...set.search, prior: priorOf(readModel(join(folder, set.search.on))) };
  return async (name) => {
    const random = randomStream('sample', name);
    const drawn = { section: set.draw(random), setting: drawSetting(random) };
    const { section, setting, lowestAngle } = search
      ? optimized(random, search.prior, drawn.section, drawn.setting, search.latitude)
      : { ...drawn, lowestAngle: idealAngle(surfacesOf(drawn.section)) / 2 };
    const surfaces = surfacesOf(section);
    const first =
      lowestAngle - (search ? mostly(random, [0.5, 2.5], [0, 5]) : mostly(random, [1, 5], [0, 9]));
    const angles = drawSweep(random, first, set.steps);
    const points = await sweep(section, setting, angles);
    return { name, surfaces, setting, angles: angles.slice(0, points.length), points };
  };
}

/** Adds to a file those of the named samples that it lacks. */
export async function generate(
  file: string,
  names: string[],
  make: (name: string) => Promise<Sample>,
  concurrency = availableParallelism(),
): Promise<void> {
  const made = resumeSamples(file);
  const missing = names.filter((name) => !made.has(name));
  await new PQueue({ concurrency }).addAll(
    missing.map((name) => async () => appendSample(file, await make(name))),
  );
}
