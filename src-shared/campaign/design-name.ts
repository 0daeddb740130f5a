import type { Design } from '../problem/design.ts';
import { FAMILIES } from '../problem/families.ts';
import { type Change, changesBetween, inWords } from '../problem/name-change.ts';
import { designSpace } from '../problem/space.ts';
import { bestSoFar } from './best.ts';
import { chosenAt, observationAt } from './designs.ts';
import type { Observation } from './observation.ts';
import type { CampaignState } from './state.ts';

/** A list names its designs at every step of a replay. */
const bests = new WeakMap<Observation[], (Observation | null)[]>();

/** The best among the designs of earlier iterations. Starts are much alike, so each is set against those before it. */
function bestBefore(
  state: CampaignState,
  { index, iteration }: Pick<Observation, 'index' | 'iteration'>,
): Observation | null {
  const { observations } = state;
  const soFar = bests.get(observations) ?? bestSoFar(state);
  bests.set(observations, soFar);
  return (
    soFar[
      observations.findLastIndex((each) => each.index < index && each.iteration < Math.max(iteration, 1))
    ] ?? null
  );
}

export interface Lineage {
  /** The best when it was chosen, or else the nearest; null for the baseline. */
  parent: Observation | null;
  changes: Change[];
}

/** How a free form differs from the best when it was chosen, or else from the baseline. Null for other shapes. */
export function lineageOf(now: CampaignState, index: number): Lineage | null {
  // A later brief may have another best.
  const state = { ...now, ...now.superseded.find((then) => observationAt(then, index)) };
  const space = designSpace(state.problem);
  const chosen = chosenAt(state, index);
  if (!chosen || !FAMILIES[state.problem.shape.family].freeForm) return null;
  const { design } = chosen;
  const round = state.rounds[chosen.iteration - 1];
  const reference = round?.chosen?.includes(index) ? round.reference : undefined;
  const tested =
    chosen.chosenBy === 'test'
      ? state.tests.find(({ pair }) => pair.some((each) => each.index === index))?.claim
      : undefined;
  const parent = observationAt(state, tested?.from ?? reference ?? -1) ?? bestBefore(state, chosen);
  return { parent, changes: changesBetween(space, parent?.design ?? space.home, design, tested?.lever) };
}

/** A free form by its lineage: "more rear loading (+0.12 % c), against #5". Any other shape has a name of its own. */
export function nameDesign(state: CampaignState, index: number, { figures = true } = {}): string {
  const [chosen, lineage] = [chosenAt(state, index), lineageOf(state, index)];
  if (!lineage) return chosen ? designSpace(state.problem).label(chosen.design) : '';
  const { parent, changes } = lineage;
  if (!parent && changes.length === 0) return "the baseline's own shape";
  return `${inWords(changes, { figures })}, against ${parent ? `#${parent.index + 1}` : 'the baseline'}`;
}

/** For a design that stands alone, as the best does: its proportions, and what became of the baseline. */
export function nameResult({ problem }: CampaignState, design: Design): string {
  const space = designSpace(problem);
  const changes = FAMILIES[problem.shape.family].freeForm ? changesBetween(space, space.home, design) : [];
  return space.label(design) + (changes.length > 0 ? `; ${inWords(changes)}, against the baseline` : '');
}
