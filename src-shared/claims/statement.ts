import { observationAt } from '../campaign/designs.ts';
import type { Observation } from '../campaign/observation.ts';
import { UserError } from '../errors.ts';
import { isSolved } from '../flow.ts';
import { formatCount } from '../format.ts';
import { pointName } from '../problem/operating-points.ts';
import type { Problem } from '../problem/schema.ts';
import { designSpace } from '../problem/space.ts';
import { handleNamed } from './change.ts';
import type { Claim, Effect, Statement } from './claim.ts';
import { bandValues, readGauge, type Setting, sampleAt } from './effect.ts';
import { changeName, claimSentence } from './words.ts';

/** With its place along a band moved to the nearest one that is solved. */
function checkedEffect(problem: Problem, { point, at, ...effect }: Effect): Effect {
  if (effect.measure === 'objective') return effect;
  const { length } = problem.points;
  if (point === undefined && length > 1)
    throw new UserError(`Say at which point ${effect.measure} is meant.`);
  const index = point ?? 0;
  if (index >= length) throw new UserError(`This problem has only ${formatCount(length, 'point')}.`);
  const values = bandValues(problem)[index];
  if (at === undefined || values.length === 0) return { ...effect, point: index };
  const [low, high] = [Math.min(...values), Math.max(...values)];
  if (at < low || at > high)
    throw new UserError(
      `The band of ${pointName(problem, index)} runs from ${low} to ${high}, and ${at} is outside it.`,
    );
  return { ...effect, point: index, at: values[sampleAt(problem, { point: index, at })] };
}

/** Checks a statement about a solved design, and puts it into words. */
export function claimOf(
  known: Setting & { observations: Observation[] },
  statement: Statement & { from: number },
  by: Claim['by'],
): Claim {
  const { problem } = known;
  const { lever, amount, from } = statement;
  const handle = handleNamed(designSpace(problem), lever);
  if (amount === 0) throw new UserError('A claim needs a change: its amount cannot be 0.');
  const subject = observationAt(known, from);
  if (!subject || subject.outcome.objective === null)
    throw new UserError(`Design #${from + 1} has no result to compare with.`);
  const effects = statement.effects.map((effect) => checkedEffect(problem, effect));
  const points = subject.evaluation.points.filter(isSolved);
  const befores = effects.map((effect) => readGauge(known, effect, subject.design, points));
  const text = claimSentence(problem, changeName(handle, subject.design, amount), effects, befores);
  return { ...statement, effects, by, text };
}
