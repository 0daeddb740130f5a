import { availableParallelism } from 'node:os';
import PQueue from 'p-queue';
import type { Prior } from '../../src-main/optimizer/prior/contract.ts';
import { surfacesOf } from '../../src-shared/airfoil/surfaces.ts';
import { randomStream } from '../../src-shared/random.ts';
import { drawSetting, drawSweep, idealAngle } from './conditions.ts';
import { mostly } from './draw.ts';
import { optimized } from './optimize.ts';
import type { SampleSet } from './recipe.ts';
import { appendSample, resumeSamples, type Sample } from './samples.ts';
import { sweep } from './sweep.ts';

/** Everything about a sample follows from its name, and from the prior if it is optimized on one. */
export async function makeSample(
  name: string,
  set: SampleSet,
  prior: Required<Prior> | null,
): Promise<Sample> {
  const random = randomStream('sample', name);
  const drawn = { section: set.draw(random), setting: drawSetting(random) };
  const { section, setting, lowestAngle } = prior
    ? optimized(random, prior, drawn.section, drawn.setting)
    : { ...drawn, lowestAngle: idealAngle(surfacesOf(drawn.section)) / 2 };
  const surfaces = surfacesOf(section);
  const first = lowestAngle - (prior ? mostly(random, [0.5, 2.5], [0, 5]) : mostly(random, [1, 5], [0, 9]));
  const angles = drawSweep(random, first, set.steps);
  const points = await sweep(section, setting, angles);
  return { name, surfaces, setting, angles: angles.slice(0, points.length), points };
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
