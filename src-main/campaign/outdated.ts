import type { Subject } from '../../src-shared/campaign/events.ts';
import type { Observation } from '../../src-shared/campaign/observation.ts';
import { casesOf, designOf, evaluationOf } from '../../src-shared/campaign/subject.ts';
import { sourceOf } from '../../src-shared/problem/evaluators.ts';
import { pressuresOf } from './attachments.ts';
import { admitted, confirmContenders } from './evaluate.ts';
import type { LoopContext } from './loop-context.ts';

/** Once a campaign has new results, those that cannot be compared with them are solved again. */
export async function solveOutdated(context: LoopContext): Promise<void> {
  const { log, signal } = context;
  const subjects: Subject[] = ['baseline', ...log.state.observations.map(({ index }) => index)];
  const outdated = subjects.filter((subject) => evaluationOf(log.state, subject)?.outdated);
  const isFresh = ({ evaluation }: Observation): boolean =>
    sourceOf(evaluation).repeatable && !evaluation.outdated;
  if (outdated.length === 0 || !log.state.observations.some(isFresh)) return;
  const evaluator = await context.evaluator();
  for (const subject of outdated) {
    const job = { design: designOf(log.state, subject), cases: casesOf(log.state, subject) };
    const first = await evaluator.solve(job, signal);
    const solution = job.design ? first : await evaluator.confirm(job, first, signal);
    log.append(
      { type: 'result-corrected', subject, evaluation: admitted(log.state, subject, solution) },
      pressuresOf(log.state, subject, solution),
    );
  }
  await confirmContenders(context);
}
