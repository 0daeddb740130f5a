import { isEqual, pickBy } from 'es-toolkit';
import type { CampaignEvent } from '../../src-shared/campaign/events.ts';
import { reusableResults } from '../../src-shared/campaign/reusable.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { UserError } from '../../src-shared/errors.ts';
import { MAX_NAME_LENGTH } from '../../src-shared/problem/schema.ts';
import { transcriptKey } from './attachments.ts';
import type { Library } from './library.ts';
import { stamped } from './log.ts';

/** A new campaign that shares its parent's events up to `seq`, its budget, and every result it has. */
export function forkCampaign(library: Library, parent: string, seq: number, name?: string): string {
  const log = library.read(parent);
  const { state, entries } = log;
  if (seq < 1 || seq > state.seq) throw new UserError(`The campaign's steps run from 1 to ${state.seq}.`);
  const shared = log.stateAt(seq);
  const events: CampaignEvent[] = [
    {
      type: 'forked',
      parent,
      name: name ?? `Fork of ${state.name}`.slice(0, MAX_NAME_LENGTH),
      reusable: [...reusableResults(state, shared.observations.length), ...state.reusable],
    },
    ...laterBaseline(shared, state),
    ...laterCorrections(shared, state),
    ...entries.slice(seq).flatMap(({ event }) => (event.type === 'budget-extended' ? event : [])),
  ];
  const laterTranscripts = new Set(
    state.calls.filter((call) => call.seq > seq).map((call) => transcriptKey(call.seq)),
  );
  return library.add(
    [...entries.slice(0, seq), ...events.map((event, place) => stamped(seq + place + 1, event))],
    pickBy(library.store.attachments(parent), (_, key) => !laterTranscripts.has(key)),
    library.store.isCommandAllowed(parent),
  );
}

function laterBaseline(shared: CampaignState, { baseline }: CampaignState): CampaignEvent[] {
  if (!baseline || isEqual(baseline, shared.baseline)) return [];
  const evaluation = { ...baseline, solverRuns: 0 };
  return [
    shared.baseline
      ? { type: 'result-corrected', subject: 'baseline', evaluation }
      : { type: 'baseline-evaluated', evaluation },
  ];
}

/** A mistyped value was never a result, so going back does not bring it back. */
function laterCorrections(shared: CampaignState, latest: CampaignState): CampaignEvent[] {
  return shared.observations.flatMap(({ index, evaluation: before }): CampaignEvent[] => {
    const { evaluation } = latest.observations[index];
    const corrected = evaluation.source === 'manual' && !isEqual(evaluation, before);
    return corrected ? [{ type: 'result-corrected', subject: index, evaluation }] : [];
  });
}
