import { designCount } from '../../src-shared/campaign/designs.ts';
import { plannedDesigns } from '../../src-shared/campaign/progress.ts';
import { openRound, wasEdited } from '../../src-shared/campaign/rounds.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { UserError } from '../../src-shared/errors.ts';
import { MAX_DESIGNS } from '../../src-shared/problem/schema.ts';
import type { CampaignLog } from './log.ts';

export function requireRoomFor({ state }: CampaignLog, designs: number): void {
  if (plannedDesigns(state) + designs <= MAX_DESIGNS) return;
  throw new UserError(
    `A campaign holds at most ${MAX_DESIGNS} designs. Start a new one from this one's best.`,
  );
}

export function extendBudget(log: CampaignLog, designs: number): void {
  requireRoomFor(log, designs);
  log.append({ type: 'budget-extended', designs });
}

/** So many more designs after the starts, in place of what is left of the budget. */
export function setRemaining(log: CampaignLog, designs: number): void {
  if (designs < log.state.remaining) {
    protectAnswer(log.state);
    log.append({ type: 'finished-early' });
  }
  if (designs > log.state.remaining) extendBudget(log, designs - log.state.remaining);
}

/** `design` is an index, or null for a note on the whole campaign. */
export function addNote(log: CampaignLog, text: string, design: number | null): void {
  if (design !== null && design >= designCount(log.state)) {
    throw new UserError(`The campaign has no design #${design + 1}.`, 'not-found');
  }
  log.append({ type: 'note-added', text, design });
}

/** A change to the results or the brief begins the iteration again, which would drop an edit that has not taken effect. */
export function protectAnswer(state: CampaignState): void {
  const round = openRound(state);
  if (!round || !wasEdited(round)) return;
  throw new UserError(
    'Your last edit has not taken effect yet, and this change would drop it. Resume the campaign first.',
    'conflict',
  );
}
