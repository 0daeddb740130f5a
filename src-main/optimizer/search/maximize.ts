import { strategyOf } from '../../../src-shared/campaign/strategy.ts';
import { type Random, randomStream } from '../../../src-shared/random.ts';
import type { Acquisition, Scored } from '../acquisition.ts';
import type { DesignVector } from '../design-vector.ts';
import { TUNING } from '../tuning.ts';
import { repeatsLast } from './crowding.ts';
import type { FeasibleSet } from './feasible-set.ts';
import { searchFreeForm } from './free-form.ts';
import { localProblem } from './local-problem.ts';
import { localSearch } from './local-search.ts';
import { byScore, spaced, vectorsOf } from './ranking.ts';
import { trustRadius } from './trust-region.ts';

export interface SearchOptions {
  /** The share of a full search's effort to spend. */
  effort: number;
  /** Designs that did well in an earlier search. */
  leads: DesignVector[];
  random: Random;
}

export interface ClimbOptions extends SearchOptions {
  wanted: number;
  /** Takes each design that is visited. */
  met: Map<string, Scored>;
}

/** A free form has only so many distinct things to offer. */
export function shortlistSizeOf({ data, isFreeForm }: Acquisition): number {
  const { shortlistSize, batchSize } = data.known.method;
  return Math.max(isFreeForm ? Math.min(shortlistSize, TUNING.sidestep.options) : shortlistSize, batchSize);
}

/** Searches a set for high expected improvement. Returns the unseen designs that it met, best first. */
export function maximize(acquisition: Acquisition, set: FeasibleSet, options: SearchOptions): Scored[] {
  const { known, space, seen } = acquisition.data;
  const wanted = shortlistSizeOf(acquisition);
  if (!space.smallGrid || strategyOf(known.method).search === 'local')
    return multiStart(acquisition, set, wanted, options);
  const scores = acquisition.evaluate(space.smallGrid.filter((x) => set.surrounds(x)));
  return bestUnseen(scores, seen, Math.max(wanted, TUNING.search.leads));
}

/** Only the best designs are put to the geometric limits, which cost more than a score. */
function bestUnseen(scores: Scored[], seen: Set<string>, count: number): Scored[] {
  const best: Scored[] = [];
  for (const scored of scores) {
    if (best.length === count && scored.score <= best[count - 1].score) continue;
    if (seen.has(scored.x.key) || !scored.x.admitted) continue;
    best.splice(best.findLastIndex(({ score }) => score >= scored.score) + 1, 0, scored);
    best.length = Math.min(best.length, count);
  }
  return best;
}

function multiStart(
  acquisition: Acquisition,
  set: FeasibleSet,
  wanted: number,
  options: SearchOptions,
): Scored[] {
  const { seen } = acquisition.data;
  const met = new Map<string, Scored>();
  const climbing = { ...options, wanted, met };
  const samples = acquisition.isFreeForm
    ? climbInBall(acquisition, set, climbing)
    : climbInBox(acquisition, set, climbing);
  const found = unseenIn(met, seen);
  const untrusted = found.length >= wanted ? [] : samples.filter(({ key }) => !met.has(key));
  return repeatsLast([...found, ...acquisition.evaluate(untrusted).sort(byScore)], acquisition);
}

function unseenIn(met: Map<string, Scored>, seen: Set<string>): Scored[] {
  return [...met.values()].filter(({ x }) => !seen.has(x.key)).sort(byScore);
}

/** Climbs from the best design and from the best of some random samples, which it returns. */
function climbInBox(acquisition: Acquisition, set: FeasibleSet, options: ClimbOptions): DesignVector[] {
  const { effort, leads, random, wanted, met } = options;
  const { search } = TUNING;
  const { known, space, seen, focus } = acquisition.data;
  const centre = set.enter(focus, random);
  const radius = centre && trustRadius(acquisition.data);
  const problem = localProblem(acquisition, set, met, set.box(centre, radius));

  // A grid is sampled alike in every iteration, so that the prior is asked about each design once.
  const draws = space.isGrid ? randomStream(known.method.seed, 'scatter') : random;
  // Among free-form shapes random samples find next to nothing, and local searches are costly.
  const count = space.isAroundBaseline ? wanted : Math.max(wanted, search.rawSamples * effort);
  const restarts = space.isAroundBaseline ? Math.round(effort) : Math.ceil(search.restarts * effort);
  const samples = set.sample(count, seen, draws, centre ?? focus);
  for (const x of [...leads, ...samples]) problem.visit(x);

  const starts = vectorsOf(spaced(unseenIn(met, seen), restarts, search.spacing));
  if (centre) starts.push(centre);
  const stride = radius ? radius * search.stride.trusted : search.stride.free;
  const moves = Math.ceil(search.moves * Math.sqrt(effort));
  for (const start of starts) localSearch(problem, start, { stride, moves });
  return samples;
}

/** Returns some samples, where the search met too few designs to choose from. */
function climbInBall(acquisition: Acquisition, set: FeasibleSet, options: ClimbOptions): DesignVector[] {
  const { random, wanted, met } = options;
  const { seen, focus, known } = acquisition.data;
  searchFreeForm(acquisition, set, options);
  const least = Math.max(known.method.batchSize, Math.min(wanted, TUNING.sidestep.fewestOptions));
  return set.sample(least - unseenIn(met, seen).length, new Set([...seen, ...met.keys()]), random, focus);
}
