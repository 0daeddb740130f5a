import type { Deliberation } from '../../../src-shared/campaign/deliberation.ts';
import type { Subject } from '../../../src-shared/campaign/events.ts';
import type { Fit } from '../../../src-shared/campaign/forecast.ts';
import { lockMisses, problemInForce } from '../../../src-shared/campaign/lock.ts';
import type { CampaignState, ClaimTest } from '../../../src-shared/campaign/state.ts';
import { designOf, subjectName } from '../../../src-shared/campaign/subject.ts';
import { triedAs } from '../../../src-shared/campaign/untried.ts';
import type { Statement } from '../../../src-shared/claims/claim.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { formatList } from '../../../src-shared/format.ts';
import type { Design } from '../../../src-shared/problem/design.ts';
import { regionTest } from '../../../src-shared/problem/region.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';
import type { LoopContext } from '../loop-context.ts';

/** All that Claude's tools can reach. */
export interface Desk extends LoopContext {
  fit(): Promise<Fit>;
  /** Solves the other design of a claim's pair, and rules on it. */
  test(statement: Statement): Promise<ClaimTest>;
  /** Calls back as the campaign changes, until what it returns is called. Only beside a review can the brief change. */
  watch?(onChange: () => void): () => void;
}

/** A design as the model names it. */
export interface Named {
  name: string;
  /** Null for a draft. */
  subject: Subject | null;
  /** Null for the baseline, whose shape need not be one of the family's. */
  design: Design | null;
}

export function latestDeliberation({ deliberations }: CampaignState): Deliberation {
  return deliberations[deliberations.length - 1];
}

export function draftsOf(state: CampaignState): Design[] {
  return latestDeliberation(state).turns.flatMap(({ calls }) =>
    calls.flatMap(({ draft }) => (draft ? [draft] : [])),
  );
}

export function namedSubject(state: CampaignState, subject: Subject): Named {
  return { name: subjectName(subject).toLowerCase(), subject, design: designOf(state, subject) };
}

export function designNamed(state: CampaignState, name: string): Named {
  if (name.toLowerCase() === 'baseline') return namedSubject(state, 'baseline');
  const [, kind, number] = /^([#D])([1-9]\d*)$/.exec(name) ?? [];
  if (kind === '#') return namedSubject(state, Number(number) - 1);
  const drafts = draftsOf(state);
  const design = drafts[Number(number) - 1];
  if (design) return { name, subject: null, design };
  const made = formatList(drafts.map((_, place) => `D${place + 1}`)) || 'none so far';
  throw new UserError(`No design has that name. Give "#" and a number, "baseline", or a draft (${made}).`);
}

/** The variables to change: for the baseline, those of the nearest shape in the family. */
export function variablesOf(state: CampaignState, { design }: Named): Design {
  return design ?? designSpace(state.problem).home;
}

/** Why a design cannot be one of the options; null where it can. */
export function whyNoOption(state: CampaignState, design: Design): string | null {
  const space = designSpace(problemInForce(state));
  const tried = triedAs(state, design);
  if (tried !== undefined) return `it was tried as #${tried + 1}`;
  const margins = [...space.geometricMargins(design), ...lockMisses(state, design)];
  const broken = margins.filter(({ slack }) => slack < 0).map(({ label }) => label);
  if (broken.length > 0) return `it breaks the limit on ${formatList(broken)}`;
  return state.lockIsLimit || regionTest(space, state.lock ?? {})(design)
    ? null
    : "it lies outside the expert's lock";
}
