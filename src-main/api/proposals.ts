import { applyChange } from '../../src-shared/brief-change/apply.ts';
import { beliefOf } from '../../src-shared/campaign/rounds.ts';
import { briefOf, type CampaignState, type ProposedChange } from '../../src-shared/campaign/state.ts';
import { UserError } from '../../src-shared/errors.ts';
import type { Change } from '../../src-shared/problem/describe-change.ts';
import { consultation } from '../campaign/consult.ts';
import { latestFit } from '../campaign/iteration.ts';
import type { CampaignLog } from '../campaign/log.ts';
import { logBrief } from './revise-brief.ts';
import type { Services } from './services.ts';

/** Logs Claude's answer to the expert's words and, as a proposal, any change to the brief that they ask for. */
export function putToClaude(
  { driver }: Services,
  id: string,
  words: string,
): Promise<{ answer: string; proposal: number | null }> {
  return driver.aside(id, async (run) => {
    const { log } = run;
    const claude = await run.claude();
    const lent = consultation(run, latestFit(log));
    // The loop's knowledge ends at the last closed round, while a question is about the one on screen.
    const round = log.state.rounds.at(-1);
    const known = round ? { ...lent.known, previousBelief: beliefOf(round) } : lent.known;
    const { answer, change } = await claude.answer(
      { ...lent, known },
      words,
      log.state.questions,
      briefOf(log.state),
    );
    log.append({ type: 'question-answered', question: words, answer });
    if (change) log.append({ type: 'change-proposed', change, reason: answer, words });
    return { answer, proposal: change && log.state.seq };
  });
}

function openProposal({ proposals }: CampaignState, seq: number): ProposedChange {
  const proposal = proposals.find((each) => each.seq === seq);
  if (!proposal) throw new UserError('There is no such proposal.', 'not-found');
  if (proposal.accepted === null) return proposal;
  throw new UserError(`That change was ${proposal.accepted ? 'accepted' : 'refused'} already.`, 'conflict');
}

export function refuseProposal(log: CampaignLog, proposal: number): void {
  openProposal(log.state, proposal);
  log.append({ type: 'change-answered', proposal, accepted: false });
}

/** Applies it to the brief in force, on the terms of any new brief. */
export async function acceptProposal(
  services: Services,
  log: CampaignLog,
  proposal: number,
  terms: { from?: number; leaders?: number },
): Promise<Change[]> {
  const problem = applyChange(briefOf(log.state), openProposal(log.state, proposal).change);
  const changes = await logBrief(services, log, { problem, ...terms });
  openProposal(log.state, proposal);
  log.append({ type: 'change-answered', proposal, accepted: true });
  return changes;
}
