import type { Edit } from '../../src-shared/campaign/events.ts';
import { clashingAxes } from '../../src-shared/campaign/lock.ts';
import { nextStep, startsNeeded } from '../../src-shared/campaign/progress.ts';
import { beliefOf, bindingRegion, lockAfter, openRound } from '../../src-shared/campaign/rounds.ts';
import type { CampaignState, Round } from '../../src-shared/campaign/state.ts';
import { checkedDesigns } from '../../src-shared/campaign/typed-design.ts';
import { UserError } from '../../src-shared/errors.ts';
import { formatList, inSentence } from '../../src-shared/format.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import { axisNamed, checkRegion } from '../../src-shared/problem/region.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import type { OptimizerPort } from '../optimizer/contract.ts';
import { requireRoomFor } from './amend.ts';
import { surrogateShortlist } from './iteration.ts';
import type { CampaignLog } from './log.ts';
import { startsChosen } from './starts.ts';

function alreadyAnswered(): UserError {
  return new UserError(
    'That review is no longer open: it was answered, perhaps in another window.',
    'conflict',
  );
}

export function roundUnderReview(state: CampaignState, review: number): Round {
  const round = openRound(state);
  if (round?.review?.seq !== review || round.answer) throw alreadyAnswered();
  return round;
}

/** Text that the expert left as it was is not theirs, and a typed design is checked like any other. */
function checkedEdit(state: CampaignState, round: Round, { hypothesis, region, lock, design }: Edit): Edit {
  if (region) checkRegion(designSpace(state.problem), region);
  const locked = lockAfter(round, { region, lock });
  const clashes = locked ? clashingAxes(state.problem, locked) : [];
  if (clashes.length > 0) {
    const labels = clashes.map((name) => inSentence(axisNamed(designSpace(state.problem), name).label));
    throw new UserError(
      `The brief allows no ${formatList(labels)} within that lock. Change the brief first.`,
    );
  }
  return {
    ...(hypothesis !== undefined && hypothesis !== beliefOf(round).hypothesis && { hypothesis }),
    ...(region && { region }),
    ...((locked !== null) !== (round.lock !== null) && { lock: locked !== null }),
    ...(design && { design: checkedDesigns({ ...state, lock: locked }, [design])[0] }),
  };
}

export async function answerReview(
  log: CampaignLog,
  optimizer: OptimizerPort,
  review: number,
  typed: Edit,
): Promise<void> {
  const round = roundUnderReview(log.state, review);
  const edit = checkedEdit(log.state, round, typed);
  if (!edit.design) {
    const regionStands = bindingRegion(round, edit) === round.lock;
    const shortlist = regionStands
      ? log.attached('shortlist', { seq: review })
      : await surrogateShortlist(optimizer, log, round, edit);
    if (shortlist.candidates.length === 0) {
      throw new UserError('No untried design lies in that region. Widen it, or type a design.');
    }
    // Another window may have answered while the optimizer worked.
    roundUnderReview(log.state, review);
  }
  log.append({ type: 'review-answered', review, by: 'expert', edit });
}

/** Ends the campaign at a review, with the best that it has. Its budget can be extended later. */
export function finishEarly(log: CampaignLog, review: number): void {
  roundUnderReview(log.state, review);
  log.append({ type: 'finished-early' });
}

/** Accepts a model's starts, or the expert's list in their place. */
export function answerStarts(log: CampaignLog, review: number, typed: Design[] | undefined): void {
  const { state } = log;
  const proposed = state.proposedStarts;
  if (nextStep(state) !== 'review-starts' || proposed?.seq !== review) throw alreadyAnswered();
  if (typed) requireRoomFor(log, typed.length - startsNeeded(state));
  const space = designSpace(state.problem);
  const modelKeys = new Set(proposed.designs.map((design) => space.key(design)));
  const designs = checkedDesigns(state, typed ?? proposed.designs);
  log.append(startsChosen(designs, (design) => !modelKeys.has(space.key(design))));
}
