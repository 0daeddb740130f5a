import type { Subject } from '../../src-shared/campaign/events.ts';
import { casesOf, conditionsOf, designOf } from '../../src-shared/campaign/subject.ts';
import type { Polar, Pressure } from '../../src-shared/flow.ts';
import { designKey } from '../campaign/attachments.ts';
import type { Services } from './services.ts';

/** What was stored when the design was solved; null for a result that came from elsewhere. */
export function storedPressures(
  { library }: Services,
  id: string,
  subject: Subject,
): (Pressure | null)[] | null {
  const { state } = library.read(id);
  return library.store.logs.attachment(id, designKey('pressures', state.problem, designOf(state, subject)));
}

export function storedPolars({ library }: Services, id: string, subject: Subject): Polar[] | null {
  const { state } = library.read(id);
  return library.store.logs.attachment(id, designKey('polars', state.problem, designOf(state, subject)));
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
): Promise<Polar[]> {
  const stored = storedPolars(services, id, subject);
  if (stored && !stored.some(isOutdated)) return stored;
  const { state } = services.library.read(id);
  const design = designOf(state, subject);
  const conditions = conditionsOf(state, subject);
  const sweeps = new Map<string, Promise<Polar>>();
  const polars = await Promise.all(
    casesOf(state, subject).map(({ section, flow }, point) => {
      // Points that differ only in lift or angle lie on one polar.
      const key = JSON.stringify({ ...conditions[point], given: null, value: null });
      const sweep = sweeps.get(key) ?? services.solver.xfoil().polar(section, flow, signal);
      sweeps.set(key, sweep);
      return sweep;
    }),
  );
  // Until the baseline is trimmed, its flap may yet move.
  const settled = design !== null || state.baseline !== null || state.baselineSettings !== null;
  if (settled)
    services.library.store.logs.write(id, [], { [designKey('polars', state.problem, design)]: polars });
  return polars;
}
