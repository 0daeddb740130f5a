import { isEqual } from 'es-toolkit';
import { observationAt } from '../../../src-shared/campaign/designs.ts';
import { briefOf } from '../../../src-shared/campaign/state.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { reusable } from '../../../src-shared/evaluation.ts';
import { formatList } from '../../../src-shared/format.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';
import { curveOf } from '../../../src-shared/tradeoff/curve.ts';
import { hasTradeoff, problemAt } from '../../../src-shared/tradeoff/sweep.ts';
import { protectAnswer, requireRoomFor } from '../amend.ts';
import { changeBrief } from '../brief.ts';
import type { CampaignLog } from '../log.ts';

/**
 * Makes the level of a point on the curve the brief's limit. The curve's designs join the campaign with their
 * results, so the picked one is its best once the loop has counted them, and the search learns from the others.
 */
export function pickPoint(log: CampaignLog, limit: number): void {
  const { state } = log;
  const curve = hasTradeoff(state) ? curveOf(state) : [];
  if (!hasTradeoff(state) || curve.length === 0)
    throw new UserError('The campaign has no trade-off curve to pick from.', 'not-found');
  if (!curve.some((point) => point.limit === limit)) {
    const limits = formatList(curve.map((point) => String(point.limit)));
    throw new UserError(`The curve has no point at ${limit}. It has ${limits}.`, 'not-found');
  }
  const { key } = designSpace(state.problem);
  const waiting = new Set(state.pending.map(({ design }) => key(design)));
  const results = curve
    .filter(({ index, design }) => index === null && !waiting.has(key(design)))
    .map(({ design, evaluation }) => ({ design, evaluation: reusable(evaluation) }));
  protectAnswer(state);
  requireRoomFor(log, results.length);

  changeBrief(log, problemAt(briefOf(state), state.baseline?.points ?? null, state.tradeoff.sweep, limit));
  for (const { index, evaluation } of curve) {
    if (index !== null && !isEqual(observationAt(state, index)?.evaluation.points, evaluation.points))
      log.append({ type: 'results-added', index, evaluation: reusable(evaluation) });
  }
  if (results.length > 0) log.append({ type: 'results-imported', results, from: 'trade-off' });
}
