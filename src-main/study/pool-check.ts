import { median } from 'd3-array';
import { UserError } from '../../src-shared/errors.ts';
import { formatPercent, formatReynolds } from '../../src-shared/format.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import type { Pool } from '../evaluation/pool.ts';
import { bundledPrior } from '../optimizer/prior/bundled.ts';

const SAMPLE_SIZE = 40;
/** Median misses. The prior's own is under 3 % in drag, and lift hardly depends on the flow. */
const MISS = { drag: 0.08, lift: 0.1 };

/** A pool that does not state its flow can still show, by real lifts with other drags, that it is of another. */
export function requireLikelyFlow(pool: Pool, problem: Problem, fileName: string): void {
  const space = designSpace(problem);
  const stride = Math.ceil(pool.length / SAMPLE_SIZE);
  const misses = pool
    .filter((_, place) => place % stride === 0)
    .map(({ design, coefficients: { cl, cd } }) => {
      const [predicted] = bundledPrior().predict(space.surfaces(design), space.conditions(design));
      return { drag: Math.abs(Math.log(cd) - predicted.logCd), lift: Math.abs(cl - predicted.cl) };
    });
  const [drag = 0, lift = 0] = (['drag', 'lift'] as const).map((name) =>
    median(misses, (miss) => miss[name]),
  );
  if (drag <= MISS.drag || lift > MISS.lift) return;
  const [{ re, ncrit }] = problem.points;
  throw new UserError(
    `${fileName} does not state its flow, and its drag is about ${formatPercent(Math.expm1(drag))} off what Re ${formatReynolds(re)} and Ncrit ${ncrit} give. ` +
      'If it was computed for this flow, add a column "re" that says so.',
  );
}
