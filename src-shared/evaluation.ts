import { isEqual, omit } from 'es-toolkit';
import { z } from 'zod';
import { type Condition, conditionSchema, type PointResult, pointResultSchema } from './flow.ts';

/** What was found of one section, with the whole flow that it was found in. */
export interface Filed<Value> {
  condition: Condition;
  value: Value;
}

export function filedSchema<Value>(value: z.ZodType<Value>): z.ZodType<Filed<Value>[]> {
  return z.array(z.object({ condition: conditionSchema, value }));
}

/** `values` answer `conditions` in order. One that is null is left out. */
export function filed<Value>(
  conditions: readonly Condition[],
  values: readonly (Value | null)[],
): Filed<Value>[] {
  return conditions.flatMap((condition, place) => (values[place] ? { condition, value: values[place] } : []));
}

const FIELDS = conditionSchema.keyof().options;

/** Most fields are plain numbers, and opening a long campaign compares thousands of conditions. */
function isSame(one: Condition, other: Condition): boolean {
  return FIELDS.every((field) => one[field] === other[field] || isEqual(one[field], other[field]));
}

/** The value for each condition, or null. Repeated measurements of one flow stay in their order. */
export function lookUp<Value>(
  found: readonly Filed<Value>[],
  conditions: readonly Condition[],
): (Value | null)[] {
  return conditions.map((wanted, place) => {
    const answers = (each?: Filed<Value>): boolean => each !== undefined && isSame(each.condition, wanted);
    return (answers(found[place]) ? found[place] : found.find(answers))?.value ?? null;
  });
}

/** The later values, and the earlier ones for any other flows. */
export function refiled<Value>(
  later: readonly Filed<Value>[],
  earlier: readonly Filed<Value>[],
): Filed<Value>[] {
  const isReplaced = ({ condition }: Filed<Value>): boolean =>
    later.some((each) => isSame(each.condition, condition));
  return [...later, ...earlier.filter((each) => !isReplaced(each))];
}

/** A section's results as they are logged. They hold whatever problem is later posed. */
export const loggedEvaluationSchema = z.object({
  source: z.enum(['xfoil', 'pool', 'manual', 'command']),
  /** The solver's name and version, where known. */
  solver: z.string().optional(),
  results: filedSchema(pointResultSchema),
  solverRuns: z.int().nonnegative(),
  /** It stands as it was shown, but today's solves cannot be compared with it. */
  outdated: z.literal(true).optional(),
});
export type LoggedEvaluation = z.infer<typeof loggedEvaluationSchema>;

/** What an evaluator or a person replies: a result for each condition that was asked, in order. */
export interface Reply extends Omit<LoggedEvaluation, 'results'> {
  points: PointResult[];
}

/** The logged results, and in `points` those that the problem in force asks for. */
export type Evaluation = LoggedEvaluation & Reply;

export function fileReply({ points, ...about }: Reply, conditions: readonly Condition[]): LoggedEvaluation {
  const given = points.map((point) => (point.status === 'unsolved' ? null : point));
  return { ...about, results: filed(conditions, given) };
}

/** Results in flows that the problem no longer asks for are kept, as a later brief may ask again. */
export function withEarlier(later: LoggedEvaluation, earlier: LoggedEvaluation | null): LoggedEvaluation {
  if (earlier?.source !== later.source || earlier.outdated) return later;
  return { ...later, results: refiled(later.results, earlier.results) };
}

export function evaluationAt(logged: LoggedEvaluation, conditions: readonly Condition[]): Evaluation {
  const points = lookUp(logged.results, conditions).map(
    (point): PointResult => point ?? { status: 'unsolved', cause: 'There is no result for this flow.' },
  );
  return { ...logged, points };
}

/** For another campaign, which pays nothing for it. */
export function reusable(evaluation: Evaluation): LoggedEvaluation {
  return { ...omit(evaluation, ['points']), solverRuns: 0 };
}
