import { isEqual, sum, uniq } from 'es-toolkit';
import { isConfirmed } from '../../src-shared/campaign/best.ts';
import { allTried, observationAt } from '../../src-shared/campaign/designs.ts';
import { lockMisses, problemInForce } from '../../src-shared/campaign/lock.ts';
import { bestOrNearest } from '../../src-shared/campaign/nearest.ts';
import { knowledgeOf } from '../../src-shared/campaign/rounds.ts';
import type { CampaignState, ClaimTest } from '../../src-shared/campaign/state.ts';
import { designOf, evaluationOf } from '../../src-shared/campaign/subject.ts';
import { canMoveAlone, handleNamed, reaches } from '../../src-shared/claims/change.ts';
import type { Claim, Effect, Statement } from '../../src-shared/claims/claim.ts';
import { ruleOn } from '../../src-shared/claims/ruling.ts';
import { claimOf } from '../../src-shared/claims/statement.ts';
import { gaugeName } from '../../src-shared/claims/words.ts';
import { UserError } from '../../src-shared/errors.ts';
import { evaluationAt } from '../../src-shared/evaluation.ts';
import { isSolved, type PointResult } from '../../src-shared/flow.ts';
import { type Output, POINT_MEASURES } from '../../src-shared/measures/point.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import { evaluatorOf } from '../../src-shared/problem/evaluators.ts';
import { operatingPoints } from '../../src-shared/problem/operating-points.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { leaderIn } from '../evaluation/xfoil/cases.ts';
import { protectAnswer } from './amend.ts';
import { confirmLate, evaluatePending } from './evaluate.ts';
import type { CampaignLog } from './log.ts';
import type { LoopContext } from './loop-context.ts';
import { sparing } from './sparing.ts';

/** The outputs that a claim reads at a point, and that a result lacks. */
function outputsLacking(effects: Effect[], point: number, result: PointResult): Output[] {
  return effects
    .flatMap((effect) =>
      effect.measure !== 'objective' && effect.point === point ? POINT_MEASURES[effect.measure].needs : [],
    )
    .filter((output) => isSolved(result) && result[output] === undefined);
}

/** Only a cheap solver is asked for more than the brief reads. */
function requireMeasurable(state: CampaignState, claim: Claim): void {
  if (evaluatorOf(state.problem).cheap) return;
  const points = evaluationOf(state, claim.from)?.points ?? [];
  const lacking = claim.effects.find((effect) =>
    points.some((result, point) => outputsLacking([effect], point, result).length > 0),
  );
  if (lacking)
    throw new UserError(`This campaign's results do not give ${gaugeName(state.problem, lacking)}.`);
}

/** The design with the change or, where a limit or the lock bars that, with the opposite change. */
function otherDesign(state: CampaignState, claim: Claim): { design: Design; blockedBy: string | null } {
  const [space, subject] = [designSpace(problemInForce(state)), designOf(state, claim.from) ?? {}];
  if (!canMoveAlone(space, subject))
    throw new UserError(
      `Design #${claim.from + 1} breaks a limit on its shape, so no design within the limits differs from it in one change alone.`,
    );
  const handle = handleNamed(space, claim.lever);
  const moved = (amount: number): { design: Design; blockedBy: string | null } => {
    const pulled = handle.move(subject, amount);
    const limit = reaches(pulled, amount) ? undefined : (pulled.stoppedBy ?? 'Its steps');
    return { design: pulled.design, blockedBy: limit ?? lockMisses(state, pulled.design)[0]?.label ?? null };
  };
  const forward = moved(claim.amount);
  if (!forward.blockedBy) return forward;
  const backward = moved(-claim.amount);
  if (!backward.blockedBy) return { design: backward.design, blockedBy: forward.blockedBy };
  const limits = uniq([forward.blockedBy, backward.blockedBy]).join('; ');
  throw new UserError(`${handle.label} cannot move that far either way (${limits}). Try a smaller amount.`);
}

/** A claim with the other design of its pair. It throws where the claim cannot be tested. */
export function testable(
  state: CampaignState,
  statement: Statement,
  by: Claim['by'],
): { claim: Claim; design: Design; blockedBy: string | null } {
  const from = statement.from ?? bestOrNearest(state)?.index;
  if (from === undefined || !state.startsChosen)
    throw new UserError('A claim can be tested once the starting designs have results.');
  const claim = claimOf(knowledgeOf(state), { ...statement, from }, by);
  requireMeasurable(state, claim);
  return { claim, ...otherDesign(state, claim) };
}

/**
 * Logs the test of a claim, and returns its `seq`. The pair's other design becomes one of the budget, unless
 * the campaign has it already. The loop then solves it, or waits for its measurement, and rules.
 */
export function poseClaim(log: CampaignLog, statement: Statement, by: Claim['by']): number {
  const { state } = log;
  const { claim, design, blockedBy } = testable(state, statement, by);
  if (state.remaining < 1 && !allTried(state).some((each) => isEqual(each.design, design)))
    throw new UserError('A test takes one design of the budget, and none is left. Extend the budget first.');
  protectAnswer(state);
  log.append({ type: 'claim-posed', claim, design, blockedBy });
  return log.state.seq;
}

/** One design's results at the points of the test's own brief, with whatever else the claim reads. */
async function resultsFor(
  context: LoopContext,
  { problem, claim }: ClaimTest,
  { index, design }: ClaimTest['pair'][number],
): Promise<{ points: PointResult[]; solverRuns: number }> {
  const { log, signal } = context;
  const { cheap, repeatable } = evaluatorOf(log.state.problem);
  const observation = observationAt(log.state, index);
  if (repeatable && observation?.outcome.objective != null && !isConfirmed(observation.evaluation))
    await confirmLate(context, observation);

  const logged = evaluationOf(log.state, index) ?? { source: 'manual', results: [], solverRuns: 0 };
  const { points } = evaluationAt(logged, operatingPoints(problem).conditions(design));
  const lacking = points.map((result, point) => outputsLacking(claim.effects, point, result));
  const open = [...points.keys()].filter((point) => lacking[point].length > 0);
  if (!cheap || open.length === 0) return { points, solverRuns: 0 };

  const cases = designSpace(problem)
    .cases(design)
    .map((each, point) => ({ ...each, wanted: [...(each.wanted ?? []), ...lacking[point]] }));
  const asked = uniq(open.flatMap((point) => [leaderIn(cases, cases[point]), point])).filter(
    (point) => point >= 0,
  );
  const [evaluator, job] = [await context.evaluator(), { design, cases: asked.map((point) => cases[point]) }];
  const { evaluation } = await evaluator.confirm(job, await evaluator.solve(job, signal), signal);
  return {
    points: points.map((held, point) =>
      open.includes(point) ? evaluation.points[asked.indexOf(point)] : held,
    ),
    solverRuns: evaluation.solverRuns,
  };
}

/** Rules on each test that waits for it. No design may be pending. */
export async function ruleOnClaims(context: LoopContext): Promise<void> {
  for (const test of context.log.state.tests.filter(({ ruling }) => !ruling)) {
    const results = await Promise.all(test.pair.map((member) => resultsFor(context, test, member)));
    context.log.append({
      type: 'claim-ruled',
      test: test.seq,
      ruling: ruleOn(
        test,
        results.map(({ points }) => points),
      ),
      solverRuns: sum(results.map(({ solverRuns }) => solverRuns)),
    });
  }
}

/** Poses a claim and sees it through, with no loop. Where results are typed in, the ruling has to wait. */
export async function testClaim(
  lent: LoopContext,
  statement: Statement,
  by: Claim['by'],
): Promise<ClaimTest> {
  const { log } = lent;
  const context = { ...lent, evaluator: async () => sparing(await lent.evaluator(), log) };
  const seq = poseClaim(log, statement, by);
  if (!evaluatorOf(log.state.problem).byHand) await evaluatePending(context);
  if (log.state.pending.length === 0) await ruleOnClaims(context);
  return log.state.tests.find((test) => test.seq === seq) as ClaimTest;
}
