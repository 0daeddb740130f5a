import { isEqual } from 'es-toolkit';
import { ideaRecord, ideasOnOffer } from '../../../src-shared/campaign/colleague.ts';
import type { Idea } from '../../../src-shared/campaign/deliberation.ts';
import type { Fit, Shortlist } from '../../../src-shared/campaign/forecast.ts';
import { knowledgeOf } from '../../../src-shared/campaign/rounds.ts';
import type { Round } from '../../../src-shared/campaign/state.ts';
import type { LoopContext } from '../loop-context.ts';

/** With a perfect record, an idea leads though it promises this many powers of ten less than the optimizer's. */
const MOST_BENEFIT = 4;

export async function forecastIdeas(
  { log, optimizer }: LoopContext,
  fit: Fit,
  ideas: Pick<Idea, 'design' | 'reason'>[],
): Promise<Idea[]> {
  const designs = ideas.map(({ design }) => design);
  const forecasts = await optimizer.forecast(knowledgeOf(log.state), fit, designs);
  return ideas.map(({ design, reason }, place) => ({
    ...forecasts[place],
    design,
    origin: 'claude',
    reason,
  }));
}

/**
 * Claude's designs join the options. The surrogate always prefers its own, so one of them goes first as far as
 * Claude's record earns it the benefit of the doubt (Laplace's rule of succession).
 */
export async function withIdeas(
  context: LoopContext,
  round: Round,
  shortlist: Shortlist,
): Promise<Shortlist> {
  const { log } = context;
  const offered = ideasOnOffer(log.state);
  if (offered.length === 0) return shortlist;
  const ideas = await forecastIdeas(context, log.attached('fit', round), offered);
  const own = shortlist.candidates.filter(
    ({ design }) => !ideas.some((idea) => isEqual(idea.design, design)),
  );
  const { solved, improved } = ideaRecord(log.state);
  const benefit = 10 ** ((MOST_BENEFIT * (improved + 1)) / (solved + 2));
  const leader = ideas.find(({ improvement }) => improvement * benefit > (own[0]?.improvement ?? 0));
  const others = ideas.filter((idea) => idea !== leader);
  return { ...shortlist, candidates: [...(leader ? [leader] : []), ...own, ...others] };
}
