import { isEqual, omit } from 'es-toolkit';
import { fold } from '../../src-shared/campaign/fold.ts';
import { MOST_LEADERS } from '../../src-shared/campaign/leaders.ts';
import { plannedDesigns } from '../../src-shared/campaign/progress.ts';
import { briefOf, type CampaignState } from '../../src-shared/campaign/state.ts';
import { UserError } from '../../src-shared/errors.ts';
import { describeFault, listFaults } from '../../src-shared/formats/issues.ts';
import { problemFaults } from '../../src-shared/problem/check.ts';
import { evaluatorOf } from '../../src-shared/problem/evaluators.ts';
import { pointsHeldToBaseline, referenceAt } from '../../src-shared/problem/objective.ts';
import { pointName } from '../../src-shared/problem/operating-points.ts';
import { otherJobFaults } from '../../src-shared/problem/same-job.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { protectAnswer, requireRoomFor } from './amend.ts';
import { type CampaignLog, stamped } from './log.ts';

const NEW_CAMPAIGN =
  'That is another job, so it needs a new campaign. "foilwright run FILE --from CAMPAIGN", or "New campaign from these results" in the app, keeps the results that still apply.';

/** Refuses a problem that contradicts itself, or that this campaign cannot go on under. */
export function checkBrief(state: CampaignState, problem: Problem): void {
  const faults = problemFaults(problem);
  if (faults.length > 0) throw new UserError(listFaults(faults, describeFault));
  const ofOtherJob = otherJobFaults(state.problem, problem);
  if (ofOtherJob.length > 0) throw new UserError(`${listFaults(ofOtherJob, describeFault)}\n${NEW_CAMPAIGN}`);
}

function requireBaselineValues({ problem, baseline }: CampaignState): void {
  const missed = pointsHeldToBaseline(problem).find(
    (point) => baseline && !referenceAt(baseline.points, point),
  );
  if (missed === undefined) return;
  throw new UserError(
    `The baseline has no result at ${pointName(problem, missed)}. Give a number in place of its own value there.`,
  );
}

/**
 * Logs a new brief, unless it is the one in force and no more is asked. `leaders` is the most earlier
 * designs that may be solved for what it reads and they lack: none, where a solve is dear.
 */
export function changeBrief(log: CampaignLog, problem: Problem, leaders?: number): boolean {
  const { state } = log;
  checkBrief(state, problem);
  const isInForce = [briefOf(state), state.problem].some((old) =>
    isEqual(omit(old, ['name']), omit(problem, ['name'])),
  );
  if (isInForce && !leaders) return false;
  protectAnswer(state);
  const { cheap, byHand } = evaluatorOf(problem);
  const event = {
    type: 'problem-changed',
    problem: isInForce ? briefOf(state) : problem,
    leaders: byHand ? 0 : (leaders ?? (cheap ? MOST_LEADERS : 0)),
  } as const;
  const after = fold([stamped(state.seq + 1, event)], state);
  requireRoomFor(log, plannedDesigns(after) - plannedDesigns(state));
  requireBaselineValues(after);
  log.append(event);
  return true;
}
