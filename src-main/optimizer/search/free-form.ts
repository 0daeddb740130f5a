import { greatest } from 'd3-array';
import { clamp } from 'es-toolkit';
import type { Acquisition } from '../acquisition.ts';
import { type DesignVector, squaredDistance } from '../design-vector.ts';
import { TUNING } from '../tuning.ts';
import type { FeasibleSet } from './feasible-set.ts';
import { localProblem } from './local-problem.ts';
import { localSearch } from './local-search.ts';
import type { ClimbOptions } from './maximize.ts';
import { solvedFrom } from './optima.ts';
import type { LocalProblem } from './program.ts';
import { rivalOf } from './rival.ts';
import { sidesteps } from './sidesteps.ts';
import { trustBall } from './trust-ball.ts';

/** A step along the ball's tangent ends a little outside it. */
const BALL_LEEWAY = 0.3;

/** Climbs from the best design within its trust ball, in a full search also from a rival, and steps aside from the better end. */
export function searchFreeForm(acquisition: Acquisition, set: FeasibleSet, options: ClimbOptions): void {
  const { effort, leads, random, met } = options;
  const { search, climb, sidestep } = TUNING;
  const { space } = acquisition.data;
  const ball = trustBall(acquisition.data);
  const centre = set.enter(ball.centre, random);
  // Every spare ripple would be spent on a trifle, so only a whole solve may add one.
  const patterns = centre ? space.designs.counts(centre.design) : undefined;
  const anywhere = { ...localProblem(acquisition, set, met), patterns };
  for (const x of leads) anywhere.visit(x);
  if (!centre) return;

  const room = (x: DesignVector): number => 1 - squaredDistance(x, centre) / ball.radius ** 2;
  const trusted: LocalProblem = {
    ...anywhere,
    visit: (x) => (room(x) > -BALL_LEEWAY ? anywhere.visit(x) : null),
    slacks: (x) => [...anywhere.slacks(x), room(x)],
  };
  trusted.visit(centre);
  const stride = (search.stride.ball * ball.radius) / Math.sqrt(space.dimensions);
  const moves = Math.ceil(climb.moves * effort ** climb.thrift);
  const ends = [localSearch(trusted, centre, { stride, moves })];
  const rival = effort === 1 ? rivalOf(acquisition, ball.centre, random) : null;
  if (rival) ends.push(solvedFrom(() => acquisition, set, rival));

  const { end, hessian } =
    greatest(ends, (each) => anywhere.visit(each.end) ?? Number.NEGATIVE_INFINITY) ?? ends[0];
  if (!hessian) return;
  const length = clamp(ball.radius, sidestep.shortest, sidestep.longest);
  const beside = { ...anywhere, patterns: space.designs.counts(end.design) };
  for (const x of sidesteps(beside, end, { count: sidestep.count, length, hessian, random }))
    anywhere.visit(x);
}
