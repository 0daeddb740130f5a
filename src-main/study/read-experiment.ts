import { range, uniq } from 'es-toolkit';
import { nodeIds } from '../../src-shared/campaign/topology.ts';
import { problemFaults } from '../../src-shared/problem/check.ts';
import { evaluatorOf } from '../../src-shared/problem/evaluators.ts';
import type { Arm, Study } from '../../src-shared/study/study.ts';
import { digestOf, methodOf, problemDigestOf, recipesOf } from './arms.ts';
import { asBegun, namedProblem, namesExample, poolOf } from './read-problem.ts';
import type { Reading } from './reading.ts';

const DEFAULT_REPEATS = 10;

export type Layout = Pick<Study, 'problem' | 'pool' | 'arms' | 'comparisons'>;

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

function problemOf({ source, file, defaults, refusal, at }: Reading): Pick<Study, 'problem' | 'pool'> {
  const given = file.problem;
  if (!given)
    throw refusal(
      ['problem'],
      "is missing. Give an example's name, a problem file's path, or the problem itself",
    );
  const stated = typeof given === 'string' ? at(['problem'], () => namedProblem(source, given)) : given;
  const problem = asBegun(stated, defaults.begun, typeof given === 'string' && namesExample(source, given));
  const [fault] = problemFaults(problem);
  if (fault) throw refusal(['problem', ...fault.path], fault.message);
  const pool = at(['pool'], () => poolOf(source, problem, file.pool));
  if (pool) return { problem: { ...problem, evaluator: 'pool' }, pool };
  const { byHand, lookedUp } = evaluatorOf(problem);
  if (!byHand && !lookedUp) return { problem, pool };
  throw refusal(
    ['problem'],
    `has the evaluator ${problem.evaluator}, so the study must name a CSV file as its pool`,
  );
}

export function experimentOf(reading: Reading): Layout {
  const { file, name: experiment, defaults, refusal } = reading;
  const { problem, pool } = problemOf(reading);
  if (!file.methods) throw refusal(['methods'], 'is missing. List the methods to run, each with a name');
  const [problemDigest, seeds] = [problemDigestOf({ problem, pool }), seedsOf(reading)];
  const arms = file.methods.map((settings, place): Arm => {
    const method = methodOf(settings, defaults.namedModel ?? defaults.model);
    const nodes = nodeIds(method.init);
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
      ...recipesOf(problemDigest, method),
      origin: digestOf([
        settings.name,
        recipesOf(problemDigest, methodOf(settings, defaults.namedModel ?? '')),
      ]),
      ownModels: { model: settings.model, startModel: settings.startModel ?? settings.model },
    };
  });
  const againstFirst = arms.slice(1).map(({ name }) => [name, arms[0].name]);
  return { problem, pool, arms, comparisons: file.comparisons ? [] : againstFirst };
}
