import { createContext, useContext } from 'react';
import { createStore, type StoreApi, useStore } from 'zustand';
import type { CampaignUpdate } from '../../src-main/api/routes/log.ts';
import type { Subject } from '../../src-shared/campaign/events.ts';
import { restingStatus, type Status } from '../../src-shared/campaign/progress.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import type { BriefDraft } from './brief-draft.ts';
import { ReplayLog } from './replay-log.ts';
import { type Draft, savedDraft } from './saved-draft.ts';

export interface Campaign extends Omit<CampaignUpdate, 'entries'> {
  id: string;
  log: ReplayLog;
  /** As of the latest event. */
  live: CampaignState;
  /** The event that replay stands at; null when the screen is live. */
  cursor: number | null;
  /** As of the cursor. */
  shown: CampaignState;
  /** The design that the expert picked out, if `shown` holds it. */
  selected: Subject | null;
  /** The option under the pointer or the focus, which the plots show meanwhile. */
  glanced: Design | null;
  draft: Draft | null;
  briefDraft: BriefDraft | null;
  /** Why the screen may be out of date. */
  disconnection: string | null;
  select(subject: Subject | null): void;
  seek(cursor: number | null): void;
  receive(update: CampaignUpdate): void;
}

export type CampaignStore = StoreApi<Campaign>;

function heldBy({ observations, pending }: CampaignState, subject: Subject | null): Subject | null {
  return typeof subject === 'number' && subject >= observations.length + pending.length ? null : subject;
}

export function createCampaignStore(id: string, { entries, ...activity }: CampaignUpdate): CampaignStore {
  const log = new ReplayLog();
  const first = log.append(entries);
  return createStore<Campaign>((set, get) => ({
    id,
    log,
    ...activity,
    live: first,
    cursor: null,
    shown: first,
    selected: null,
    glanced: null,
    draft: savedDraft(id),
    briefDraft: null,
    disconnection: null,
    select: (selected) => set({ selected }),
    seek(cursor) {
      const shown = cursor === null ? get().live : log.stateAt(cursor);
      set({ cursor, shown, selected: heldBy(shown, get().selected) });
    },
    receive({ entries, shortlist = get().shortlist, ...activity }) {
      const { cursor, shown, live: before } = get();
      const live = log.append(entries, before);
      set({ ...activity, live, shortlist, disconnection: null, shown: cursor === null ? live : shown });
    },
  }));
}

export const CampaignContext = createContext<CampaignStore | null>(null);

export function useCampaignStore(): CampaignStore {
  return useContext(CampaignContext) as CampaignStore;
}

/** A part of the open campaign. The selector must return the same value until that part changes. */
export function useCampaign<Part>(selector: (campaign: Campaign) => Part): Part {
  return useStore(useCampaignStore(), selector);
}

export function statusOf({ live, running }: Campaign): Status {
  const resting = restingStatus(live);
  return running && resting !== 'finished' ? 'running' : resting;
}
