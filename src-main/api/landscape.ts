import { z } from 'zod';
import type { Fit, Slice } from '../../src-shared/campaign/forecast.ts';
import type { Knowledge } from '../../src-shared/campaign/observation.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { exactDesign } from '../../src-shared/campaign/typed-design.ts';
import { UserError } from '../../src-shared/errors.ts';
import { assess } from '../../src-shared/problem/assess.ts';
import { type Design, designSchema } from '../../src-shared/problem/design.ts';
import { axisNamed, checkRegion, regionSchema } from '../../src-shared/problem/region.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { type SliceRequest, sliceDesigns, sliceTicks } from '../../src-shared/problem/slice.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { jobFor } from '../campaign/evaluate.ts';
import { bundledPoolFor, poolEvaluator } from '../evaluation/pool.ts';
import type { OptimizerPort } from '../optimizer/contract.ts';

const MOST_CELLS_A_SIDE = 41;
const cellCount = z.int().min(2).max(MOST_CELLS_A_SIDE);

export const sliceRequestSchema = z.strictObject({
  x: z.string(),
  y: z.string(),
  reference: designSchema,
  frame: regionSchema.optional(),
  cells: z.tuple([cellCount, cellCount]).optional(),
});

export function checkedSlice(
  problem: Problem,
  { x, y, reference, frame, cells }: SliceRequest,
): SliceRequest {
  const space = designSpace(problem);
  if (x === y) throw new UserError('A slice needs two different axes.');
  checkRegion(space, frame ?? {});
  return {
    frame,
    cells,
    x: axisNamed(space, x).name,
    y: axisNamed(space, y).name,
    reference: exactDesign(space, reference),
  };
}

/** A row at a time, so that the shortlist for an edit never waits for the whole plane. */
export async function sliceOver(
  optimizer: OptimizerPort,
  [known, fit]: [Knowledge, Fit],
  request: SliceRequest,
): Promise<Slice> {
  const [x, y] = sliceTicks(designSpace(known.problem), request);
  const slice: Slice = { x, y, mean: [], sd: [], improvement: [] };
  for (const row of y.keys()) {
    const part = await optimizer.slice(known, fit, { ...request, row });
    for (const layer of ['mean', 'sd', 'improvement'] as const) slice[layer].push(...part[layer]);
  }
  return slice;
}

/** The true objective over a slice, from the bundled pool. Only the expert sees it, and only on request. */
export async function revealSlice(
  { problem, baseline }: CampaignState,
  request: SliceRequest,
): Promise<{ x: number[]; y: number[]; objective: (number | null)[][] }> {
  const pool = bundledPoolFor(problem);
  if (!pool) throw new UserError("Only the paper's benchmark has a known landscape.", 'not-found');
  const evaluator = poolEvaluator(pool);
  const { signal } = new AbortController();
  const lookUp = async (design: Design | null): Promise<number | null> => {
    if (!design) return null;
    const { evaluation } = await evaluator.solve(jobFor(problem, design), signal);
    return assess(problem, design, evaluation.points, baseline?.points ?? null).objective;
  };
  const { x, y, designs } = sliceDesigns(designSpace(problem), request);
  return { x, y, objective: await Promise.all(designs.map((row) => Promise.all(row.map(lookUp)))) };
}
