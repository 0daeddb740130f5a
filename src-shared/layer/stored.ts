import type { Subject } from '../campaign/events.ts';
import type { CampaignState } from '../campaign/state.ts';
import { conditionsOf, evaluationOf } from '../campaign/subject.ts';
import { type Filed, lookUp } from '../evaluation.ts';
import { isTrusted } from '../flow.ts';
import type { PointLayers } from './layer.ts';

/** For each operating point: none without a result to trust, and null where they are yet to be solved. */
export function layersIn(
  state: CampaignState,
  subject: Subject,
  stored: Filed<PointLayers>[],
): (PointLayers | null)[] {
  const results = evaluationOf(state, subject)?.points;
  return lookUp(stored, conditionsOf(state, subject)).map((layers, point) =>
    results && isTrusted(results[point]) ? layers : [],
  );
}
