import { isEqual } from 'es-toolkit';
import { observationAt } from '../../src-shared/campaign/designs.ts';
import type { CampaignEvent, KnownResult } from '../../src-shared/campaign/events.ts';
import { underBrief } from '../../src-shared/campaign/fold/brief.ts';
import { reusableResults } from '../../src-shared/campaign/reusable.ts';
import { briefOf, type CampaignState } from '../../src-shared/campaign/state.ts';
import { evaluationOf } from '../../src-shared/campaign/subject.ts';
import { UserError } from '../../src-shared/errors.ts';
import { reusable, withEarlier } from '../../src-shared/evaluation.ts';
import { evaluatorOf, sourceOf } from '../../src-shared/problem/evaluators.ts';
import { MAX_NAME_LENGTH } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { attachmentsUpTo } from './attachments.ts';
import type { Library } from './library.ts';
import { stamped } from './log.ts';

/** A new campaign that shares its parent's events up to `seq`, its budget, and every result it has. */
export function forkCampaign(library: Library, parent: string, seq: number, name?: string): string {
  const log = library.read(parent);
  const { state: latest, entries } = log;
  if (seq < 1 || seq > latest.seq) throw new UserError(`The campaign's steps run from 1 to ${latest.seq}.`);
  const shared = log.stateAt(seq);
  const state = shared.briefs.length === latest.briefs.length ? latest : underBrief(latest, briefOf(shared));
  const events: CampaignEvent[] = [
    {
      type: 'forked',
      parent,
      name: name ?? `Fork of ${state.name}`.slice(0, MAX_NAME_LENGTH),
      reusable: laterResults(shared, state),
    },
    ...laterBaseline(shared, state),
    ...laterCorrections(shared, state),
    ...lowerCap(shared, state),
    ...entries.slice(seq).flatMap(({ event }) => (event.type === 'budget-extended' ? event : [])),
  ];
  const fork = library.add(
    [...entries.slice(0, seq), ...events.map((event, place) => stamped(seq + place + 1, event))],
    attachmentsUpTo(seq, library.store.logs.attachments(parent)),
    { commandAllowed: library.store.isCommandAllowed(parent) },
  );
  library.store.setInputs(fork, library.store.inputs(parent));
  return fork;
}

/** One for each design, which may have results both as the campaign's own and from a curve. */
function laterResults(shared: CampaignState, latest: CampaignState): KnownResult[] {
  const { key } = designSpace(latest.problem);
  const results = new Map(latest.reusable.map((result) => [key(result.design), result]));
  for (const { design, evaluation } of reusableResults(latest, (index) => hasMoreIn(latest, shared, index))) {
    const beside = results.get(key(design))?.evaluation ?? null;
    results.set(key(design), { design, evaluation: withEarlier(evaluation, beside) });
  }
  return [...results.values()];
}

function hasMoreIn(latest: CampaignState, shared: CampaignState, index: number): boolean {
  const [then, now] = [shared, latest].map((state) => observationAt(state, index)?.evaluation.results);
  return !then || (latest.briefs.length > 1 && !isEqual(then, now));
}

function laterBaseline(shared: CampaignState, latest: CampaignState): CampaignEvent[] {
  // Its free angles were chosen for another brief, and the solver's cache has the rest.
  if (latest.briefs.length > shared.briefs.length && evaluatorOf(shared.problem).cheap) return [];
  const { baseline, baselineSettings: settings } = latest;
  const trim: CampaignEvent[] =
    settings && !shared.baselineSettings ? [{ type: 'baseline-trimmed', settings }] : [];
  if (!baseline || isEqual(baseline.results, shared.baseline?.results)) return trim;
  const evaluation = reusable(baseline);
  return [
    ...trim,
    shared.baseline && !isEqual(baseline.points, shared.baseline.points)
      ? { type: 'result-corrected', subject: 'baseline', evaluation }
      : { type: 'baseline-evaluated', evaluation },
  ];
}

/** Going back must not undo a limit on spending, such as the one that an import sets. */
function lowerCap(shared: CampaignState, { method: { spendingCap } }: CampaignState): CampaignEvent[] {
  return spendingCap < shared.method.spendingCap ? [{ type: 'method-changed', change: { spendingCap } }] : [];
}

/** A mistyped value was never a result, so going back does not bring it back. */
function laterCorrections(shared: CampaignState, latest: CampaignState): CampaignEvent[] {
  return shared.observations.flatMap(({ index, evaluation: before }): CampaignEvent[] => {
    const evaluation = evaluationOf(latest, index);
    const corrected = evaluation && sourceOf(evaluation).byHand && !isEqual(evaluation.points, before.points);
    return corrected ? [{ type: 'result-corrected', subject: index, evaluation: reusable(evaluation) }] : [];
  });
}
