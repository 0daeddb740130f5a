import { omitBy } from 'es-toolkit';
import type { Transcript } from '../../src-shared/campaign/advice.ts';
import { chosenAt } from '../../src-shared/campaign/designs.ts';
import type { Subject } from '../../src-shared/campaign/events.ts';
import type { Fit, Shortlist } from '../../src-shared/campaign/forecast.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { conditionsOf, designOf } from '../../src-shared/campaign/subject.ts';
import { filed } from '../../src-shared/evaluation.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import type { Solution } from '../evaluation/contract.ts';
import type { Attachments } from '../store/format/read.ts';

/** The bulky parts of events, which are stored beside the log and loaded on demand. */
export interface EventAttachments {
  fit: Fit;
  shortlist: Shortlist;
  transcript: Transcript;
}

export function eventKey(kind: string, seq: number): string {
  return `${kind}/${seq}`;
}

/** Leaves out what is attached to later events. */
export function attachmentsUpTo(seq: number, attachments: Attachments): Attachments {
  return omitBy(
    attachments,
    (_, key) => Number(/^(?:fit|shortlist|transcript)\/(\d+)$/.exec(key)?.[1]) > seq,
  );
}

/** Keyed by the design itself, so that it still holds in a fork. */
export function designKey(
  kind: 'pressures' | 'polars' | 'layers',
  state: CampaignState,
  subject: Subject,
): string {
  const design = designOf(state, subject);
  if (subject === 'baseline' || !design) return `${kind}/baseline`;
  return `${kind}/${chosenAt(state, subject)?.filedAs ?? designSpace(state.problem).key(design)}`;
}

export function pressuresOf(state: CampaignState, subject: Subject, { pressures }: Solution): Attachments {
  const found = filed(conditionsOf(state, subject), pressures);
  return found.length > 0 ? { [designKey('pressures', state, subject)]: found } : {};
}
