import { range, sumBy, uniq } from 'es-toolkit';
import { isTopology, usesPrior } from '../../src-shared/campaign/method.ts';
import { topologyNodes } from '../../src-shared/campaign/topology.ts';
import { UserError } from '../../src-shared/errors.ts';
import { formatCount } from '../../src-shared/format.ts';
import type { FieldPath } from '../../src-shared/formats/field-types.ts';
import { fileStem } from '../../src-shared/formats/file-name.ts';
import { matchName } from '../../src-shared/formats/typed-values.ts';
import { openYaml } from '../../src-shared/formats/yaml.ts';
import { problemFaults } from '../../src-shared/problem/check.ts';
import { MAX_METHODS, type StudyFile, studyFileSchema } from '../../src-shared/study/schema.ts';
import { type Arm, plannedRuns, type Study } from '../../src-shared/study/study.ts';
import { bundledPrior } from '../optimizer/prior/bundled.ts';
import { groundOf, methodOf, recipesOf, VERSION } from './arms.ts';
import { namedProblem, poolOf, readInlineBaseline } from './read-problem.ts';
import { bundledSource, isBareName, type Source } from './source.ts';

const DEFAULT_REPEATS = 10;
const MAX_RUNS = 100_000;
const MAX_EVALUATIONS = 2_000_000;
const EXPERIMENT_KEYS = ['problem', 'pool', 'methods', 'repeats', 'reruns', 'seed', 'seeds'] as const;

export interface StudyDefaults {
  /** For methods whose study names none. */
  model: string;
  /** At most so many repeats, for a trial. */
  repeats?: number;
}

type Layout = Pick<Study, 'problem' | 'pool' | 'arms' | 'comparisons'>;

/** A checked file, with the means to refuse it at the line of a field. */
interface Reading {
  source: Source;
  file: StudyFile;
  name: string;
  defaults: StudyDefaults;
  refusal(path: FieldPath, message: string): UserError;
  /** Lays a fault in a file that this one names at that field's line. */
  at<Result>(path: FieldPath, read: () => Result): Result;
}

function open(source: Source, defaults: StudyDefaults): Reading {
  const yaml = openYaml(source.text, studyFileSchema, source.name);
  const refusal: Reading['refusal'] = (path, message) => yaml.refusal([{ path, message }]);
  const at: Reading['at'] = (path, read) => {
    try {
      return read();
    } catch (error) {
      throw error instanceof UserError ? refusal(path, error.message) : error;
    }
  };
  at(['problem', 'shape', 'baseline'], () => readInlineBaseline(source, yaml.input));
  const file = yaml.check(yaml.input);
  const name = file.name ?? fileStem(source.name);
  return { source, file, name, refusal, at, defaults: { ...defaults, model: file.model ?? defaults.model } };
}

function seedsOf({ file: { seed, seeds, repeats }, defaults, refusal }: Reading): number[] {
  if (seeds && (seed !== undefined || (repeats ?? seeds.length) !== seeds.length)) {
    throw refusal(['seeds'], 'give either a list of seeds, or repeats with a first seed');
  }
  if (seeds && uniq(seeds).length < seeds.length) throw refusal(['seeds'], 'a seed is listed twice');
  return (seeds ?? range(repeats ?? DEFAULT_REPEATS).map((repeat) => (seed ?? 0) + repeat)).slice(
    0,
    defaults.repeats,
  );
}

function problemOf({ source, file, refusal, at }: Reading): Pick<Study, 'problem' | 'pool'> {
  const given = file.problem;
  if (!given)
    throw refusal(
      ['problem'],
      "is missing. Give an example's name, a problem file's path, or the problem itself",
    );
  const problem = typeof given === 'string' ? at(['problem'], () => namedProblem(source, given)) : given;
  const [fault] = problemFaults(problem);
  if (fault) throw refusal(['problem', ...fault.path], fault.message);
  const pool = at(['pool'], () => poolOf(source, problem, file.pool));
  if (pool) return { problem: { ...problem, evaluator: 'pool' }, pool };
  if (problem.evaluator !== 'manual' && problem.evaluator !== 'pool') return { problem, pool };
  throw refusal(
    ['problem'],
    `has the evaluator ${problem.evaluator}, so the study must name a CSV file as its pool`,
  );
}

function experimentOf(reading: Reading): Layout {
  const { file, name: experiment, defaults, refusal } = reading;
  const { problem, pool } = problemOf(reading);
  if (!file.methods) throw refusal(['methods'], 'is missing. List the methods to run, each with a name');
  const [ground, seeds] = [groundOf({ problem, pool }), seedsOf(reading)];
  const arms = file.methods.map((settings, place): Arm => {
    const method = methodOf(settings, defaults.model);
    const nodes = isTopology(method.init) ? topologyNodes(method.init).map(({ id }) => id) : [];
    if (Object.keys(method.roles ?? {}).some((id) => !nodes.includes(id))) {
      throw refusal(
        ['methods', place, 'roles'],
        `the nodes of ${method.init} are: ${nodes.join(', ') || 'none'}`,
      );
    }
    return {
      name: settings.name,
      experiment,
      method,
      seeds,
      reruns: file.reruns ?? 1,
      ...recipesOf(ground, method),
    };
  });
  const againstFirst = arms.slice(1).map(({ name }) => [name, arms[0].name]);
  return { problem, pool, arms, comparisons: file.comparisons ? [] : againstFirst };
}

function joinedOf({ source, file, defaults, refusal, at }: Reading, paths: string[]): Layout {
  const stray = EXPERIMENT_KEYS.find((key) => file[key] !== undefined);
  if (stray) throw refusal([stray], "belongs in an experiment's own file, not in one that joins experiments");
  const parts = paths.map((path, place) =>
    at(['experiments', place], () => {
      const part = open(
        isBareName(path) && !source.has(path) ? bundledSource(path) : source.open(path),
        defaults,
      );
      if (part.file.experiments)
        throw new UserError(`${path} joins experiments itself. List them here instead.`);
      return withComparisons(part, experimentOf(part));
    }),
  );
  const unlike = parts.findIndex((part) => groundOf(part) !== groundOf(parts[0]));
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
  const reading = open(source, defaults);
  const { experiments, description = '', spendingCap = null } = reading.file;
  const layout = withComparisons(
    reading,
    experiments ? joinedOf(reading, experiments) : experimentOf(reading),
  );
  checkSize(source.name, layout);
  const priorVersion = layout.arms.some(({ method }) => usesPrior(method)) ? bundledPrior().version : null;
  return { name: reading.name, description, ...layout, spendingCap, version: VERSION, priorVersion };
}
