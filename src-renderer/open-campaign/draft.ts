import { isEqual, isUndefined, omitBy } from 'es-toolkit';
import type { Edit } from '../../src-shared/campaign/events.ts';
import { nextStep } from '../../src-shared/campaign/progress.ts';
import { beliefOf, openRound } from '../../src-shared/campaign/rounds.ts';
import type { Round } from '../../src-shared/campaign/state.ts';

import { type Draft, saveDraft } from './saved-draft.ts';
import type { Campaign, CampaignStore } from './store.ts';

const NO_EDIT: Edit = {};

export type ReviewedRound = Round & { review: NonNullable<Round['review']> };

/** The round that this screen can answer now. It stays so while Claude has a claim tested, as an answer then waits. */
export function answerable({ live, cursor, running, thinking }: Campaign): ReviewedRound | null {
  const [round, step] = [openRound(live), nextStep(live)];
  const isTesting = thinking !== null && running === 'here' && (step === 'evaluate' || step === 'rule');
  const isOpen = step === 'review' || (isTesting && round?.review && !round.answer);
  return cursor === null && running !== 'elsewhere' && isOpen ? (round as ReviewedRound) : null;
}

function openDraft(campaign: Campaign): Draft | null {
  const { draft } = campaign;
  return draft && draft.review === answerable(campaign)?.review.seq ? draft : null;
}

/** What the expert has changed at the open review. It outlasts a reload. */
export function editOf(campaign: Campaign): Edit {
  return openDraft(campaign)?.edit ?? NO_EDIT;
}

export function unreadOf(campaign: Campaign): Draft['unread'] {
  return openDraft(campaign)?.unread;
}

export function setDraft(store: CampaignStore, draft: Draft | null): void {
  store.setState({ draft });
  saveDraft(store.getState().id, draft);
}

/** Whatever is put back as it was proposed is no longer the expert's. */
function onlyChanges(round: Round, { hypothesis, region, lock, design }: Edit): Edit {
  const proposed = beliefOf(round, NO_EDIT);
  const changes: Edit = {
    hypothesis: hypothesis === proposed.hypothesis ? undefined : hypothesis,
    region: isEqual(region, beliefOf(round, { lock }).region) ? undefined : region,
    lock: lock === (round.lock !== null) ? undefined : lock,
    design,
  };
  return omitBy(changes, isUndefined);
}

export function changeDraft(store: CampaignStore, change: Edit): void {
  const round = answerable(store.getState());
  if (!round) return;
  const edit = onlyChanges(round, { ...editOf(store.getState()), ...change });
  setDraft(store, isEqual(edit, NO_EDIT) ? null : { review: round.review.seq, edit });
}

export function keepUnread(store: CampaignStore, unread: Draft['unread']): void {
  const round = answerable(store.getState());
  if (round) setDraft(store, { review: round.review.seq, edit: editOf(store.getState()), unread });
}

/** Sends the answer to a review. A refused draft is kept, to be mended or carried to the next review. */
export async function sendDraft(store: CampaignStore, send: () => Promise<unknown>): Promise<void> {
  const { draft } = store.getState();
  setDraft(store, draft && { ...draft, sent: true });
  try {
    await send();
    // It stays on screen until the stream closes the review.
    saveDraft(store.getState().id, null);
  } catch (error) {
    setDraft(store, draft);
    throw error;
  }
}
