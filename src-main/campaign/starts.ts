import { designCount } from '../../src-shared/campaign/designs.ts';
import type { CampaignEvent } from '../../src-shared/campaign/events.ts';
import { isTopology, usesPrior } from '../../src-shared/campaign/method.ts';
import type { Knowledge } from '../../src-shared/campaign/observation.ts';
import { startsNeeded } from '../../src-shared/campaign/progress.ts';
import { knowledgeOf } from '../../src-shared/campaign/rounds.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import { evaluatorOf } from '../../src-shared/problem/evaluators.ts';
import { FAMILIES } from '../../src-shared/problem/families.ts';
import { consultation } from './consult.ts';
import { Halt, type LoopContext } from './loop-context.ts';

export function startsChosen(
  designs: Design[],
  isExperts: (design: Design) => boolean = () => false,
): Extract<CampaignEvent, { type: 'starts-chosen' }> {
  return {
    type: 'starts-chosen',
    choices: designs.map((design) => ({
      design,
      chosenBy: isExperts(design) ? 'expert' : 'start',
      forecast: null,
    })),
  };
}

/** Sampled starts go straight to the solver; a model's wait for review. */
export async function proposeStarts(context: LoopContext): Promise<void> {
  const { log, optimizer } = context;
  const known = knowledgeOf(log.state);
  const count = startsNeeded(log.state);
  if (count === 0) return log.append(startsChosen([]));

  const byModel = isTopology(known.method.init);
  if (byModel && !log.state.withoutAdvisor) {
    const nodes = await (await context.claude()).proposeStarts(consultation(context), count);
    const designs = await optimizer.nearestUnused(known, nodes[nodes.length - 1].designs);
    return log.append({ type: 'starts-proposed', nodes, designs });
  }

  const sampled = byModel ? { ...known, method: { ...known.method, init: 'auto' as const } } : known;
  log.append(await sampledStarts(context, sampled, count));
}

/** The first starts, where they can be found before the baseline has a result. */
export async function startsAhead(context: LoopContext): Promise<CampaignEvent | null> {
  const { state } = context.log;
  const [known, count] = [knowledgeOf(state), startsNeeded(state)];
  return count > 0 && designCount(state) === 0 && learnsBetweenStarts(known)
    ? sampledStarts(context, known, count)
    : null;
}

async function sampledStarts(
  { optimizer }: LoopContext,
  known: Knowledge,
  count: number,
): Promise<CampaignEvent> {
  const inWaves = learnsBetweenStarts(known);
  const wave = inWaves ? Math.min(count, known.method.batchSize) : count;
  // The first wave is the same whether or not the baseline was solved before it.
  const baseline = inWaves && known.observations.length === 0 ? null : known.baseline;
  const designs = await optimizer.starts({ ...known, baseline }, wave);
  if (designs.length === 0 && known.observations.length === 0) {
    throw new Halt(
      'exhausted',
      'No shape within the bounds meets the geometric limits. Loosen one or the other.',
    );
  }
  return { ...startsChosen(designs), ...(wave < count && designs.length === wave && { more: true }) };
}

/**
 * The prior's optimum of a free form is nearly right, so each start is best spent on correcting the one before.
 * Where a result takes long, the starts are wanted all at once.
 */
function learnsBetweenStarts({ problem, method }: Knowledge): boolean {
  return (
    method.init === 'auto' &&
    usesPrior(method) &&
    evaluatorOf(problem).cheap &&
    FAMILIES[problem.shape.family].freeForm
  );
}
