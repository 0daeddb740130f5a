import { strategyOf } from '../../../src-shared/campaign/strategy.ts';
import type { Box } from '../../../src-shared/numerics/qp.ts';
import { type Random, randomStream } from '../../../src-shared/random.ts';
import type { Acquisition, Scored } from '../acquisition.ts';
import { climbOf } from '../climb.ts';
import { type DesignVector, squaredDistance } from '../design-vector.ts';
import { TUNING } from '../tuning.ts';
import { repeatsLast } from './crowding.ts';
import type { FeasibleSet } from './feasible-set.ts';
import type { LocalProblem } from './local-search.ts';
import { localSearch } from './local-search.ts';
import { byScore, spaced, vectorsOf } from './ranking.ts';
import { rivalOf } from './rival.ts';
import { trustBall } from './trust-ball.ts';
import { trustRadius } from './trust-region.ts';

export interface SearchOptions {
  /** The share of a full search's effort to spend. */
  effort: number;
  /** Designs that did well in an earlier search. */
  leads: DesignVector[];
  random: Random;
}

interface ClimbOptions extends SearchOptions {
  wanted: number;
  /** Takes each design that is visited. */
  met: Map<string, Scored>;
}

const ROUNDING = 1e-5;
/** A step along the ball's tangent ends a little outside it. */
const BALL_LEEWAY = 0.3;

/** Searches a set for high expected improvement. Returns the unseen designs that it met, best first. */
export function maximize(acquisition: Acquisition, set: FeasibleSet, options: SearchOptions): Scored[] {
  const { known, space, seen } = acquisition.data;
  const wanted = Math.max(known.method.shortlistSize, known.method.batchSize);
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
  const samples = (acquisition.isFreeForm ? climbInBall : climbInBox)(acquisition, set, {
    ...options,
    wanted,
    met,
  });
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

/** Climbs from the best design within its trust ball, and in a full search from a rival. Returns some samples. */
function climbInBall(acquisition: Acquisition, set: FeasibleSet, options: ClimbOptions): DesignVector[] {
  const { effort, leads, random, wanted, met } = options;
  const { search, climb } = TUNING;
  const { space, seen } = acquisition.data;
  const ball = trustBall(acquisition.data);
  const anywhere = localProblem(acquisition, set, met);
  const centre = set.enter(ball.centre, random);
  const room = (x: DesignVector): number => 1 - squaredDistance(x, centre ?? x) / ball.radius ** 2;
  const trusted: LocalProblem = {
    ...anywhere,
    visit: (x) => (room(x) > -BALL_LEEWAY ? anywhere.visit(x) : null),
    slacks: (x) => [...anywhere.slacks(x), room(x)],
  };
  for (const x of leads) anywhere.visit(x);
  if (centre) {
    trusted.visit(centre);
    const stride = (search.stride.ball * ball.radius) / Math.sqrt(space.dimensions);
    localSearch(trusted, centre, { stride, moves: Math.ceil(search.moves * effort ** climb.thrift) });
  }
  const rival = effort === 1 ? rivalOf(acquisition, ball.centre, random) : null;
  if (rival) localSearch(anywhere, rival, { stride: search.stride.free, moves: climb.rival.moves });
  return set.sample(
    wanted - unseenIn(met, seen).length,
    new Set([...seen, ...met.keys()]),
    random,
    centre ?? ball.centre,
  );
}

/** Expected improvement over the safe part of a set in a box. Each design that is visited joins `met`. */
export function localProblem(
  acquisition: Acquisition,
  set: FeasibleSet,
  met: Map<string, Scored>,
  box: Box = set.box(),
): LocalProblem {
  const boxed = ({ unit }: DesignVector): boolean =>
    unit.every((place, axis) => place > box.low[axis] - ROUNDING && place < box.high[axis] + ROUNDING);
  return {
    space: set.space,
    box,
    visit(x) {
      const known = met.get(x.key);
      if (!known && !(boxed(x) && set.holds(x))) return null;
      const scored = known ?? acquisition.evaluate([x])[0];
      met.set(x.key, scored);
      return scored.safety < 0 ? null : scored.score;
    },
    ...climbOf(acquisition),
    slacks: (x) => [...set.slacks(x), ...acquisition.failures.slacks(x)],
  };
}
