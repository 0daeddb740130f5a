import { attempt } from 'es-toolkit';
import { z } from 'zod';
import type { CampaignEvent } from '../../src-shared/campaign/events.ts';
import { fold } from '../../src-shared/campaign/fold.ts';
import type { Shortlist } from '../../src-shared/campaign/forecast.ts';
import { plannedDesigns } from '../../src-shared/campaign/progress.ts';
import { UserError } from '../../src-shared/errors.ts';
import { problemFaults } from '../../src-shared/problem/check.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import { possibleRange } from '../../src-shared/problem/possible-range.ts';
import { otherJobFaults } from '../../src-shared/problem/same-job.ts';
import { MAX_DESIGNS } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { FORMAT } from '../store/format/chain.ts';
import { LogReader, type WholeLog } from '../store/format/read.ts';
import { eventKey } from './attachments.ts';
import type { Library } from './library.ts';
import { stamped } from './log.ts';

const KIND = 'foilwright-campaign';
export const MAX_EXPORT_MEGABYTES = 400;

const reader = new LogReader('The campaign file', 'Export it again');
const envelopeSchema = z.object({ format: z.literal(KIND), version: z.int().positive() });
const contentSchema = z.object({
  /** Kept on import, so that forks and their parents find each other. Format 1 has none. */
  campaign: z
    .string()
    .regex(/^[0-9a-f]{8}$/)
    .optional(),
  entries: z.array(z.unknown()).min(1),
  attachments: z.record(z.string(), z.unknown()),
});

/** One file that another machine replays with no key and no solver. */
export function exportCampaign(library: Library, id: string): string {
  const { entries } = library.read(id);
  return JSON.stringify({
    format: KIND,
    version: FORMAT,
    campaign: id,
    entries,
    attachments: library.store.logs.attachments(id),
  });
}

/**
 * Checks the whole file before anything is stored. A command that it names is not allowed yet, and it
 * may spend no more here than `spendingCap`, whatever its own cap was.
 */
export function importCampaign(library: Library, text: string, spendingCap: number): string {
  const [cause, file] = attempt((): unknown => JSON.parse(text));
  if (cause && text.slice(0, 200).includes(KIND))
    throw new UserError('The campaign file is cut short or damaged. Export it again.', 'invalid', { cause });
  const version = envelopeSchema.safeParse(file).data?.version;
  if (!version) throw new UserError('This is not a Foilwright campaign file.');
  reader.refuseNewer(version);
  const { campaign, ...stored } = reader.checked(contentSchema, file, 'its outline');
  const { entries, attachments } = reader.upgraded(stored, version);
  checkAgainstProblem({ entries, attachments });
  const state = fold(entries);
  if (plannedDesigns(state) > MAX_DESIGNS)
    throw reader.damaged('its budget', `it has over ${MAX_DESIGNS} designs`);
  const change = { spendingCap: state.usage.cost + spendingCap };
  if (state.method.spendingCap > change.spendingCap) {
    entries.push(stamped(state.seq + 1, { type: 'method-changed', change }));
  }
  return library.add(entries, attachments, { wantedId: campaign });
}

function isWithin({ min, max }: { min: number; max: number }, value: number): boolean {
  return value >= min - 1e-5 && value <= max + 1e-5;
}

function unchosenIn(event: CampaignEvent): { design: Design }[] {
  if (event.type === 'claim-posed' || event.type === 'tradeoff-solved') return [event];
  return 'results' in event ? event.results : 'reusable' in event ? event.reusable : [];
}

/** The schema cannot know how many points and which variables the brief has at each step. */
function checkAgainstProblem({ entries, attachments }: WholeLog): void {
  const [{ event: first }] = entries;
  if (first.type !== 'created') throw reader.damaged('event 1', 'it does not state the problem');
  const [fault] = problemFaults(first.problem);
  if (fault) throw reader.damaged('its problem', fault.message);
  let { problem } = first;
  for (const { seq, event } of entries) {
    if (event.type === 'problem-changed') {
      // Consent to one command covers every fork, so no step may name another.
      const fault = problemFaults(event.problem).at(0) ?? otherJobFaults(problem, event.problem).at(0);
      if (fault) throw reader.damaged(`event ${seq}`, fault.message);
      problem = event.problem;
    }
    const shortlist = attachments[eventKey('shortlist', seq)] as Shortlist | undefined;
    const designs = [...('choices' in event ? event.choices : []), ...(shortlist?.candidates ?? [])].map(
      ({ design }) => design,
    );
    if (event.type === 'starts-proposed') designs.push(...event.designs);
    if (event.type === 'review-answered' && event.edit.design) designs.push(event.edit.design);
    // The campaign never chooses a design beyond the bounds, but others may lie there.
    const stray = designSpace(problem).variables.find(
      (axis) =>
        designs.some((design) => !isWithin(axis, design[axis.name])) ||
        unchosenIn(event).some(({ design }) => !isWithin(possibleRange(axis), design[axis.name])),
    );
    if (stray) throw reader.damaged(`event ${seq}`, `a design's ${stray.name} is missing or out of bounds`);
  }
}
