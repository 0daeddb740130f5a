import { sumBy } from 'es-toolkit';
import { UserError } from '../../src-shared/errors.ts';
import { formatCount } from '../../src-shared/format.ts';
import { matchName } from '../../src-shared/formats/typed-values.ts';
import { MAX_METHODS } from '../../src-shared/study/schema.ts';
import { plannedRuns, type Study } from '../../src-shared/study/study.ts';
import { isBareName } from '../files/typed-path.ts';
import { problemDigestOf } from './arms.ts';
import { experimentOf, type Layout } from './read-experiment.ts';
import { type Reading, readingOf, type StudyDefaults } from './reading.ts';
import { bundledSource, type Source } from './source.ts';

const MAX_RUNS = 100_000;
const MAX_EVALUATIONS = 2_000_000;
const EXPERIMENT_KEYS = ['problem', 'pool', 'methods', 'repeats', 'reruns', 'seed', 'seeds'] as const;

function joinedOf({ source, file, defaults, refusal, at }: Reading, paths: string[]): Layout {
  const stray = EXPERIMENT_KEYS.find((key) => file[key] !== undefined);
  if (stray) throw refusal([stray], "belongs in an experiment's own file, not in one that joins experiments");
  const parts = paths.map((path, place) =>
    at(['experiments', place], () => {
      const part = readingOf(
        isBareName(path) && !source.has(path) ? bundledSource(path) : source.open(path),
        defaults,
      );
      if (part.file.experiments)
        throw new UserError(`${path} joins experiments itself. List them here instead.`);
      return withComparisons(part, experimentOf(part));
    }),
  );
  const unlike = parts.findIndex((part) => problemDigestOf(part) !== problemDigestOf(parts[0]));
  if (unlike >= 0)
    throw refusal(['experiments', unlike], 'has another problem or pool than the first experiment');
  return {
    ...parts[0],
    arms: parts.flatMap(({ arms }) => arms),
    comparisons: parts.flatMap(({ comparisons }) => comparisons),
  };
}

function withComparisons({ file, refusal }: Reading, layout: Layout): Layout {
  const names = layout.arms.map(({ name }) => name);
  const repeated = names.findIndex((name, place) => names.indexOf(name) < place);
  if (repeated >= 0) {
    throw refusal(
      file.methods ? ['methods', repeated, 'name'] : ['experiments'],
      `two methods are named "${names[repeated]}"`,
    );
  }
  const listed = (file.comparisons ?? []).map((typed, place) => {
    const pair = typed.map((name) => {
      const match = matchName(name, names);
      if (match) return match;
      throw refusal(
        ['comparisons', place],
        `no method is named "${name}". The methods are ${names.join('; ')}`,
      );
    });
    if (pair[0] === pair[1]) throw refusal(['comparisons', place], 'compares a method with itself');
    return pair;
  });
  return { ...layout, comparisons: [...layout.comparisons, ...listed] };
}

function checkSize(name: string, { arms, problem: { budget } }: Layout): void {
  const runs = sumBy(arms, plannedRuns);
  const sizes = [
    [arms.length, MAX_METHODS, 'methods'],
    [runs, MAX_RUNS, 'runs'],
    [runs * (budget.initial + budget.iterations), MAX_EVALUATIONS, 'evaluations'],
  ] as const;
  for (const [size, limit, noun] of sizes) {
    if (size <= limit) continue;
    throw new UserError(
      `${name} asks for ${formatCount(size)} ${noun}; a study holds at most ${formatCount(limit)}. Split it.`,
    );
  }
}

/** Reads a study file and every file that it names. */
export function readStudy(source: Source, defaults: StudyDefaults): Study {
  const reading = readingOf(source, defaults);
  const { experiments, description = '', spendingCap = null } = reading.file;
  const layout = withComparisons(
    reading,
    experiments ? joinedOf(reading, experiments) : experimentOf(reading),
  );
  checkSize(source.name, layout);
  return { name: reading.name, description, ...layout, spendingCap };
}
