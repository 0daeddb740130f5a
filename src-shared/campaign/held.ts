import { evaluationAt, type LoggedEvaluation, withEarlier } from '../evaluation.ts';
import type { PointResult } from '../flow.ts';
import type { Design } from '../problem/design.ts';
import { evaluatorName } from '../problem/evaluators.ts';
import { designSpace } from '../problem/space.ts';
import type { Subject } from './events.ts';
import type { CampaignState } from './state.ts';
import { conditionsOf, designOf, evaluationOf } from './subject.ts';

/** What the evaluator gave for a design, or for the baseline for null, under another brief. It is not asked again. */
export function heldResults(state: CampaignState, design: Design | null): LoggedEvaluation | null {
  const { problem, briefs, observations, reusable, formerBaseline } = state;
  if (briefs.length === 1 && reusable.length === 0) return null;
  const { key } = designSpace(problem);
  const wanted = design && key(design);
  const found = design
    ? [...reusable, ...observations].flatMap((each) => (key(each.design) === wanted ? each.evaluation : []))
    : [formerBaseline];
  return found.reduce(
    (earlier: LoggedEvaluation | null, later) =>
      later?.source === evaluatorName(problem) && !later.outdated ? withEarlier(later, earlier) : earlier,
    null,
  );
}

/** For each point, what is known of a subject that has to be measured. Empty where nothing is. */
export function heldPoints(state: CampaignState, subject: Subject): PointResult[] {
  const held = evaluationOf(state, subject) ?? heldResults(state, designOf(state, subject));
  return held ? evaluationAt(held, conditionsOf(state, subject)).points : [];
}
