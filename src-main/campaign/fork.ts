import { pickBy } from 'es-toolkit';
import type { CampaignEvent } from '../../src-shared/campaign/events.ts';
import { UserError } from '../../src-shared/errors.ts';
import { transcriptKey } from './attachments.ts';
import type { Library } from './library.ts';
import { stamped } from './log.ts';

const MAX_NAME_LENGTH = 200;

/** A new campaign that shares its parent's events up to `seq`, its budget, and every result it has. */
export function forkCampaign(library: Library, parent: string, seq: number, name?: string): string {
  const log = library.read(parent);
  if (seq < 1 || seq > log.state.seq)
    throw new UserError(`The campaign's steps run from 1 to ${log.state.seq}.`);
  const later = log.entries.slice(seq).map(({ event }) => event);
  const solvedLater = log.state.observations.slice(log.stateAt(seq).observations.length);
  const events: CampaignEvent[] = [
    {
      type: 'forked',
      parent,
      name: name ?? `Fork of ${log.state.name}`.slice(0, MAX_NAME_LENGTH),
      reusable: [
        ...solvedLater.map(({ design, evaluation }) => ({
          design,
          evaluation: { ...evaluation, solverRuns: 0 },
        })),
        ...log.state.reusable,
        // A timeout says more of the machine than of the design.
      ].filter(({ evaluation }) => evaluation.points.every(({ status }) => status !== 'timeout')),
    },
    ...later.filter(({ type }) => type === 'budget-extended'),
  ];
  const laterTranscripts = new Set(
    log.state.calls.filter((call) => call.seq > seq).map((call) => transcriptKey(call.seq)),
  );
  return library.add(
    [...log.entries.slice(0, seq), ...events.map((event, place) => stamped(seq + place + 1, event))],
    pickBy(library.store.attachments(parent), (_, key) => !laterTranscripts.has(key)),
    library.store.isCommandAllowed(parent),
  );
}
