import { POINT_MEASURES } from '../measures/point.ts';
import { isBand, pointTitle } from './operating-points.ts';
import type { Problem } from './schema.ts';
import { termsOf } from './terms.ts';

/** A lift that is free to seek the best L/D is a real design variable. One that seeks the least drag hardly is. */
function seeksOnlyDrag(problem: Problem, point: number): boolean {
  return termsOf(problem).every((term) => term.point !== point || term.measure === POINT_MEASURES.cd);
}

/** What a sound problem says that its author probably did not mean, in whole sentences. */
export function problemQueries(problem: Problem): string[] {
  return problem.points.flatMap(({ cl, target, weight }, point) => {
    const name = pointTitle(problem, point);
    const isFree = typeof cl === 'object' && !isBand(cl);
    return [
      ...(target && weight === 0
        ? [
            `${name} has weight 0, so its target counts for nothing. Give it a weight, or make the target a limit.`,
          ]
        : []),
      ...(isFree && seeksOnlyDrag(problem, point)
        ? [
            `${name} leaves CL free, so each design is judged at the one lift that suits it best. To count the whole range, make it a band: {from: ${cl.min}, to: ${cl.max}}.`,
          ]
        : []),
    ];
  });
}
