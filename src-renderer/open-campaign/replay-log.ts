import { chunk } from 'es-toolkit';
import type { Entry } from '../../src-shared/campaign/events.ts';
import { fold } from '../../src-shared/campaign/fold.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';

const CHECKPOINT_SPACING = 200;
const REPLAY_STOPS: Entry['event']['type'][] = [
  'baseline-evaluated',
  'starts-proposed',
  'review-opened',
  'result-received',
  'design-evaluated',
  'result-corrected',
  'problem-changed',
  'results-added',
  'best-checked',
  'claim-ruled',
  'deliberation-used-tool',
  'deliberation-paused',
  'deliberation-ended',
  'tradeoff-traced',
];

/** A campaign's log, with enough folded states kept that any step is a short fold away. */
export class ReplayLog {
  readonly entries: Entry[] = [];
  /** The events at which replay stops, by `seq`. */
  readonly stops: number[] = [];
  readonly #checkpoints: CampaignState[] = [];

  /** Takes the entries that are new to it, and returns the latest state. */
  append(entries: Entry[], latest?: CampaignState): CampaignState {
    let state = latest;
    const unseen = entries.filter(({ seq }) => seq > this.entries.length);
    for (const batch of chunk(unseen, CHECKPOINT_SPACING)) {
      state = fold(batch, state);
      this.entries.push(...batch);
      this.stops.push(
        ...batch.filter(({ event }) => REPLAY_STOPS.includes(event.type)).map(({ seq }) => seq),
      );
      if (state.seq >= (this.#checkpoints.at(-1)?.seq ?? 0) + CHECKPOINT_SPACING)
        this.#checkpoints.push(state);
    }
    return state ?? fold(this.entries);
  }

  stateAt(seq: number): CampaignState {
    const checkpoint = this.#checkpoints.findLast((state) => state.seq <= seq);
    return fold(this.entries.slice(checkpoint?.seq ?? 0, seq), checkpoint);
  }
}
