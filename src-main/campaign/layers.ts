import { isEqual, uniqWith } from 'es-toolkit';
import type { Subject } from '../../src-shared/campaign/events.ts';
import { casesOf, conditionsOf, evaluationOf } from '../../src-shared/campaign/subject.ts';
import { type Filed, filed } from '../../src-shared/evaluation.ts';
import type { PointLayers } from '../../src-shared/layer/layer.ts';
import { layersIn } from '../../src-shared/layer/stored.ts';
import { sourceOf } from '../../src-shared/problem/evaluators.ts';
import { designKey } from './attachments.ts';
import type { CampaignLog } from './log.ts';
import type { Inspector } from './loop-context.ts';

/** Under every brief that the design has had them solved for. */
export function filedLayers(log: CampaignLog, subject: Subject): Filed<PointLayers>[] {
  return log.kept<Filed<PointLayers>[]>(designKey('layers', log.state, subject)) ?? [];
}

export function storedLayers(log: CampaignLog, subject: Subject): (PointLayers | null)[] {
  return layersIn(log.state, subject, filedLayers(log, subject));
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
  const evaluation = evaluationOf(state, subject);
  if (!evaluation || !stored.includes(null)) return stored.map((layers) => layers ?? []);
  const [cases, conditions] = [casesOf(state, subject), conditionsOf(state, subject)];
  // A tunnel's or another solver's angles and drags say nothing of which of XFOIL's solutions is true.
  const isXfoils = sourceOf(evaluation).repeatable && !evaluation.outdated;
  const results = isXfoils ? evaluation.points : await inspector.confirmedPoints(cases, signal);
  const solved = await Promise.all(
    cases.map((flowCase, point) =>
      stored[point] ? null : inspector.layers(flowCase, results[point], signal),
    ),
  );
  // Another request may have kept some meanwhile.
  const key = designKey('layers', state, subject);
  const all = [...(log.kept<Filed<PointLayers>[]>(key) ?? []), ...filed(conditions, solved)];
  log.keep({ [key]: uniqWith(all, (one, other) => isEqual(one.condition, other.condition)) });
  return solved.map((layers, point) => layers ?? stored[point] ?? []);
}
