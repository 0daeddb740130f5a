import { pick } from 'es-toolkit';
import { z } from 'zod';
import { carryOver } from '../../../src-shared/campaign/carry-over.ts';
import type { MethodInput } from '../../../src-shared/campaign/method.ts';
import { parseInput } from '../../../src-shared/formats/issues.ts';
import { readResultsCsv } from '../../../src-shared/formats/results-csv.ts';
import { readYaml } from '../../../src-shared/formats/yaml.ts';
import { type Problem, problemSchema } from '../../../src-shared/problem/schema.ts';
import { createCampaign } from '../../api/create-campaign.ts';
import { examine } from '../../campaign/admission.ts';
import { readTextFile } from '../../files/text-file.ts';
import { checkSavePath, type DriveOptions, driveUnattended, requireConsent } from '../drive.ts';
import { remark } from '../output.ts';
import { readStatedProblem } from '../stated-problem.ts';
import { withServicesToRun } from '../with-services.ts';

/** Options that the method takes as they are. */
const SAME_AS_METHOD = [
  'advisor',
  'seed',
  'batchSize',
  'prior',
  'model',
  'startModel',
  'shortlistSize',
  'blendWeight',
  'orderings',
  'spendingCap',
] as const;

interface RunOptions
  extends DriveOptions,
    Pick<MethodInput, (typeof SAME_AS_METHOD)[number] | 'init' | 'strategy'> {
  initial?: number;
  iterations?: number;
  name?: string;
  from?: string;
  results?: string;
  evaluator?: 'xfoil' | 'pool' | 'manual';
  hypothesisUpdate: boolean;
  perDesign?: boolean;
  uninformed?: boolean;
  context?: string;
  notes?: string;
  roles?: string;
}

function withOverrides(problem: Problem, options: RunOptions): Problem {
  const { name = problem.name, evaluator = problem.evaluator } = options;
  const { initial = problem.budget.initial, iterations = problem.budget.iterations } = options;
  return parseInput(problemSchema, { ...problem, name, evaluator, budget: { initial, iterations } });
}

function methodOf(options: RunOptions): MethodInput {
  const { context, notes, roles } = options;
  return {
    ...pick(options, SAME_AS_METHOD),
    strategy: options.strategy?.toLowerCase(),
    init: options.init?.toLowerCase() as MethodInput['init'],
    updateHypothesis: options.hypothesisUpdate,
    predictions: options.perDesign ? 'per-design' : 'batched',
    informed: !options.uninformed,
    context: context && readTextFile(context),
    notes: notes && readTextFile(notes),
    roles: roles ? readYaml(readTextFile(roles), z.record(z.string(), z.string()), roles) : undefined,
  };
}

export async function run(path: string, options: RunOptions): Promise<void> {
  const { problem: stated, notHonoured } = readStatedProblem(path);
  const problem = withOverrides(stated, options);
  const method = methodOf(options);
  const { results, from } = options;
  const earlier = results === undefined ? [] : readResultsCsv(readTextFile(results), problem, results);
  checkSavePath(options);
  await requireConsent(problem, options);
  await withServicesToRun(async (services) => {
    const origin = from && services.library.find(from);
    const id = await createCampaign(services, { problem, method, earlier, from: origin, allowCommand: true });
    for (const doubt of examine(services.library.read(id).state, earlier).doubts) remark(doubt);
    if (origin) {
      const old = services.library.read(origin).state;
      remark(
        `Kept ${carryOver(old, problem).length} of the ${old.observations.length} results of ${old.name}.`,
      );
    }
    await driveUnattended(services, id, options, { notHonoured });
  }, options.timeLimit);
}
