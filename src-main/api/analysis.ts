import { omit } from 'es-toolkit';
import type { Subject } from '../../src-shared/campaign/events.ts';
import { casesOf, conditionsOf } from '../../src-shared/campaign/subject.ts';
import { type Filed, filed, lookUp, refiled } from '../../src-shared/evaluation.ts';
import type { Polar, Pressure } from '../../src-shared/flow.ts';
import { designKey } from '../campaign/attachments.ts';
import type { Services } from './services.ts';

function stored<Value>(
  { library }: Services,
  kind: 'pressures' | 'polars',
  id: string,
  subject: Subject,
  seq = Number.POSITIVE_INFINITY,
): (Value | null)[] {
  const state = library.read(id).stateAt(seq);
  const found = library.store.logs.attachment<Filed<Value>[]>(id, designKey(kind, state, subject));
  return lookUp(found ?? [], conditionsOf(state, subject));
}

/** What was stored when the design was solved; null for a result that came from elsewhere. */
export function storedPressures(
  services: Services,
  id: string,
  subject: Subject,
  seq?: number,
): (Pressure | null)[] | null {
  const pressures = stored<Pressure>(services, 'pressures', id, subject, seq);
  return pressures.some(Boolean) ? pressures : null;
}

export function storedPolars(services: Services, id: string, subject: Subject, seq?: number): Polar[] | null {
  const polars = stored<Polar>(services, 'polars', id, subject, seq);
  return polars.every((polar) => polar !== null) ? polars : null;
}

/** Those of release 0.1.0 have no pressure drag, and were not checked for shocks. */
function isOutdated({ points }: Polar): boolean {
  return points.some(({ cdp }) => cdp === undefined);
}

/** One polar for each operating point. Once solved they are kept, and travel with an export. */
export async function solvedPolars(
  services: Services,
  id: string,
  subject: Subject,
  signal: AbortSignal = services.closing,
  seq = Number.POSITIVE_INFINITY,
): Promise<Polar[]> {
  const kept = storedPolars(services, id, subject, seq);
  if (kept && !kept.some(isOutdated)) return kept;
  const state = services.library.read(id).stateAt(seq);
  const conditions = conditionsOf(state, subject);
  const sweeps = new Map<string, Promise<Polar>>();
  const polars = await Promise.all(
    casesOf(state, subject).map(({ section, flow }, point) => {
      // Points that differ only in lift or angle lie on one polar.
      const key = JSON.stringify(omit(conditions[point], ['given', 'value', 'band', 'alphaOf']));
      const sweep = sweeps.get(key) ?? services.solver.xfoil().polar(section, flow, signal);
      sweeps.set(key, sweep);
      return sweep;
    }),
  );
  const key = designKey('polars', state, subject);
  const log = services.library.read(id);
  log.keep({ [key]: refiled(filed(conditions, polars), log.kept<Filed<Polar>[]>(key) ?? []) });
  return polars;
}
