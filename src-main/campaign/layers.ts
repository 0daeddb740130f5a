import type { Subject } from '../../src-shared/campaign/events.ts';
import { casesOf, conditionsOf, evaluationOf, subjectPhrase } from '../../src-shared/campaign/subject.ts';
import { UserError } from '../../src-shared/errors.ts';
import { type Filed, filed, lookUp } from '../../src-shared/evaluation.ts';
import type { PointLayers } from '../../src-shared/layer/layer.ts';
import { sourceOf } from '../../src-shared/problem/evaluators.ts';
import { designKey } from './attachments.ts';
import type { CampaignLog } from './log.ts';
import type { Inspector } from './loop-context.ts';

/** Under every brief that the design has had them solved for. */
export function filedLayers(log: CampaignLog, subject: Subject): Filed<PointLayers>[] {
  return log.kept<Filed<PointLayers>[]>(designKey('layers', log.state, subject)) ?? [];
}

/** For each operating point; null where it has not been solved. */
export function storedLayers(log: CampaignLog, subject: Subject): (PointLayers | null)[] {
  return lookUp(filedLayers(log, subject), conditionsOf(log.state, subject));
}

/** For each operating point. Once solved they are kept, and travel with a fork or an export. */
export async function layersOf(
  log: CampaignLog,
  subject: Subject,
  inspector: Inspector,
  signal: AbortSignal,
): Promise<PointLayers[]> {
  const { state } = log;
  const stored = storedLayers(log, subject);
  if (stored.every((layers) => layers !== null)) return stored;
  const evaluation = evaluationOf(state, subject);
  if (!evaluation) throw new UserError(`There is no result yet for ${subjectPhrase(subject)}.`, 'not-found');
  const [key, cases] = [designKey('layers', state, subject), casesOf(state, subject)];
  // A tunnel's or another solver's angles and drags say nothing of which of XFOIL's solutions is true.
  const results =
    sourceOf(evaluation).repeatable && !evaluation.outdated
      ? evaluation.points
      : await inspector.confirmedPoints(cases, signal);
  const solved = await Promise.all(
    cases.map((flowCase, point) =>
      stored[point] ? null : inspector.layers(flowCase, results[point], signal),
    ),
  );
  const before = filedLayers(log, subject);
  const conditions = conditionsOf(state, subject);
  const meanwhile = lookUp(before, conditions);
  log.keep({
    [key]: [
      ...before,
      ...filed(
        conditions,
        solved.map((layers, point) => (meanwhile[point] ? null : layers)),
      ),
    ],
  });
  return solved.map((layers, point) => layers ?? stored[point] ?? []);
}
