import { isEqual, isPlainObject, omitBy, pickBy } from 'es-toolkit';
import { COUNTS } from '../../src-shared/airfoil/bending.ts';
import { plainNacaName } from '../../src-shared/airfoil/naca.ts';
import type { EarlierResult } from '../../src-shared/campaign/measurement.ts';
import {
  isAdvisedByClaude,
  isTopology,
  type Method,
  methodSchema,
} from '../../src-shared/campaign/method.ts';
import { nodeIds } from '../../src-shared/campaign/topology.ts';
import { messageOf } from '../../src-shared/errors.ts';
import { readResultsCsv } from '../../src-shared/formats/results-csv.ts';
import { namesOf } from '../../src-shared/measures/measure.ts';
import { SHAPE_MEASURES } from '../../src-shared/measures/shape.ts';
import { problemFaults } from '../../src-shared/problem/check.ts';
import { commandOf } from '../../src-shared/problem/evaluators.ts';
import { faultIf, type Path } from '../../src-shared/problem/fault.ts';
import { LIMITED_AT_POINTS, type Problem, problemSchema } from '../../src-shared/problem/schema.ts';
import type { Draft, MethodDraft, PointDraft, ProblemDraft } from './draft.ts';
import { type Fault, schemaFaults } from './faults.ts';
import { withLeadersByName } from './point-drafts.ts';
import { inUse } from './set-aside.ts';

export interface Checked<Value> {
  /** Null while there is a fault. */
  value: Value | null;
  faults: Fault[];
}

function verdict<Value>(
  value: Value,
  root: string,
  found: { path: Path; message: string }[],
): Checked<Value> {
  const faults = found.map(({ path, message }) => ({
    path: [root, ...path].join('.'),
    message,
    brief: false,
  }));
  return { value: faults.length === 0 ? value : null, faults };
}

/** People write "NACA 2412", where a problem holds "naca2412". */
function withPlainBaseline(problem: ProblemDraft): ProblemDraft {
  const { shape } = problem;
  const baseline = typeof shape.baseline === 'string' && plainNacaName(shape.baseline);
  return baseline ? { ...problem, shape: { ...shape, baseline } } : problem;
}

const isBlank = (typed: unknown): boolean => typed === '' || typed === undefined;

/** Leaves out the boxes that were left blank, and the limits that have no other. */
function withoutBlankLimits<Holder extends object>(holder: Holder, names: (keyof Holder)[]): Holder {
  const stated = { ...holder };
  for (const name of names) {
    const limit = holder[name];
    if (isPlainObject(limit)) stated[name] = omitBy(limit, isBlank) as typeof limit;
    if (isBlank(limit) || isEqual(stated[name], {})) delete stated[name];
  }
  return stated;
}

/** A blank limit is none, but a blank target is a fault, as the point would have nothing to aim at. */
function statedPoint(point: PointDraft): PointDraft {
  const bounded = LIMITED_AT_POINTS.filter((name) => isPlainObject(point.target?.[name]));
  const target = point.target && withoutBlankLimits(point.target, bounded);
  return { ...withoutBlankLimits(point, LIMITED_AT_POINTS), target };
}

function statedProblem(typed: ProblemDraft): ProblemDraft {
  const problem = withPlainBaseline(inUse(typed));
  return {
    ...problem,
    points: withLeadersByName(problem.points).map(statedPoint),
    constraints: withoutBlankLimits(problem.constraints, namesOf({ ...SHAPE_MEASURES, ...COUNTS })),
  };
}

export function checkProblem(
  typed: ProblemDraft,
  moreFaults: typeof problemFaults = () => [],
): Checked<Problem> {
  const { data, error } = problemSchema.safeParse(statedProblem(typed));
  if (error) return { value: null, faults: schemaFaults(error.issues, ['problem']) };
  return verdict(data, 'problem', [...problemFaults(data), ...moreFaults(data)]);
}

/** Fills in what follows Settings, and drops roles that the chosen starts have no node for. */
export function resolveMethod(typed: MethodDraft, hasKey: boolean, defaultCap: number): Method {
  const { init, advisor = hasKey ? 'claude' : 'builtin', spendingCap = defaultCap, roles = {} } = typed;
  const nodes = nodeIds(init);
  const written = pickBy(roles, (role, id) => nodes.includes(id) && Boolean(role?.trim())) as typeof roles;
  // A number may still be text here, which `checkMethod` finds.
  return {
    ...inUse(typed),
    advisor,
    spendingCap,
    roles: Object.keys(written).length > 0 ? written : undefined,
  } as Method;
}

export function checkMethod(method: Method, hasKey: boolean): Checked<Method> {
  const { data, error } = methodSchema.safeParse(method);
  if (error) return { value: null, faults: schemaFaults(error.issues, ['method']) };

  return verdict(data, 'method', [
    ...faultIf(
      !hasKey && isTopology(data.init),
      ['init'],
      'These starts need an API key. Add one, or choose others.',
    ),
    ...faultIf(
      !hasKey && isAdvisedByClaude(data),
      ['advisor'],
      'Claude needs an API key. Add one, or choose the built-in advisor.',
    ),
  ]);
}

/** With no sound problem to read them against, earlier results are neither good nor at fault. */
export function checkEarlier(earlier: Draft['earlier'], problem: Problem | null): Checked<EarlierResult[]> {
  if (!earlier) return { value: [], faults: [] };
  if (!problem) return { value: null, faults: [] };
  try {
    return { value: readResultsCsv(earlier.text, problem, earlier.fileName), faults: [] };
  } catch (error) {
    return verdict([], 'earlier', [{ path: [], message: messageOf(error) }]);
  }
}

export function commandFaults({ problem, allowedCommand }: Draft): Fault[] {
  const command = commandOf(problem)?.command;
  if (!command) return [];
  if (!command[0]?.trim())
    return [{ path: 'problem.evaluator.command.0', message: 'Name the program', brief: true }];
  if (isEqual(command, allowedCommand)) return [];
  return [
    { path: 'allowedCommand', message: 'Read the command, and allow it if you trust it.', brief: true },
  ];
}
