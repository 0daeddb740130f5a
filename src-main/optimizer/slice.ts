import { clamp, mapValues } from 'es-toolkit';
import type { Slice } from '../../src-shared/campaign/forecast.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import type { Region } from '../../src-shared/problem/region.ts';
import { type SliceRequest, sliceDesigns } from '../../src-shared/problem/slice.ts';
import type { Acquisition, Scored } from './acquisition.ts';
import type { DesignVector } from './design-vector.ts';
import { FeasibleSet } from './search/feasible-set.ts';
import { optimumFrom } from './search/optima.ts';

/** A climb that sets out from a neighbouring optimum needs few. */
const MOVES = 12;
/** One that ends beyond a limit may only have run out of moves. */
const CLIMBS = 2;
/** As a share of a limit's scale: a climb ends on its limits, and may lie this far beyond one. */
const LEEWAY = 0.01;

export interface CellOptimum {
  /** Where a climb in the next cell may start. */
  design: Design;
  /** The predicted objective; null where no design in the cell is predicted to meet the limits. */
  mean: number | null;
}

export function sliceOf(acquisition: Acquisition, request: SliceRequest): Slice {
  const { space } = acquisition.data;
  const { x, y, designs } = sliceDesigns(space.designs, request);
  const cells = designs.map((row) =>
    row.map((design) => design && acquisition.evaluate([space.exactly(design)])[0]),
  );
  const layer = (read: (cell: Scored) => number): (number | null)[][] =>
    cells.map((row) => row.map((cell) => cell && read(cell)));
  return {
    x,
    y,
    mean: layer(({ mean }) => mean),
    sd: layer(({ sd }) => sd),
    improvement: layer(({ logImprovement }) => Math.exp(logImprovement)),
  };
}

/** The best that the model expects in one small region, with every other variable free within the limits. */
export function cellOptimumOf(acquisition: Acquisition, cell: Region, from: Design): CellOptimum {
  const { space } = acquisition.data;
  const set = new FeasibleSet(space, cell);
  const measured = space.designs.measure(from);
  const nearest = mapValues(cell, ({ min, max }, name) => clamp(measured[name], min, max));
  const meetsLimits = (x: DesignVector): boolean =>
    set.holds(x) && acquisition.beliefAt(x).slacks.every(({ mean }) => mean > -LEEWAY);
  let x = space.nearest(space.designs.moveTo(from, nearest));
  for (let climb = 0; climb < CLIMBS; climb++) {
    x = optimumFrom(acquisition, set, x, { moves: MOVES }).end;
    if (meetsLimits(x)) return { design: x.design, mean: acquisition.beliefAt(x).objective.mean };
  }
  return { design: from, mean: null };
}
