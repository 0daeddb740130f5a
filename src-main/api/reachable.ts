import { bisectCenter, cross, least, range, sort } from 'd3-array';
import type { Fit } from '../../src-shared/campaign/forecast.ts';
import type { Knowledge } from '../../src-shared/campaign/observation.ts';
import type { DesignSpace } from '../../src-shared/problem/design.ts';
import { direction } from '../../src-shared/problem/objective.ts';
import { axisNamed, type Bounds } from '../../src-shared/problem/region.ts';
import { type SliceRequest, sliceTicks } from '../../src-shared/problem/slice.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import type { OptimizerPort } from '../optimizer/contract.ts';
import type { CellOptimum } from '../optimizer/slice.ts';

/** As a share of its whole axis. A climb keeps a little clear of each bound, and would find no room in less. */
const NARROWEST_CELL = 0.002;

/** The best predicted objective in each cell. Rows follow `y`; null where no design there meets the limits. */
export interface Reachable {
  x: number[];
  y: number[];
  reachable: (number | null)[][];
}

function cellsAlong(space: DesignSpace, name: string, ticks: number[]): Bounds[] {
  const { min, max } = axisNamed(space, name);
  const half = Math.max((ticks[1] ?? ticks[0]) - ticks[0], NARROWEST_CELL * (max - min)) / 2;
  return ticks.map((tick) => ({ min: tick - half, max: tick + half }));
}

/** Works outwards from the reference design. Each cell's climb starts from the best optimum beside it. */
export async function reachableOver(
  optimizer: OptimizerPort,
  [known, fit]: [Knowledge, Fit],
  request: SliceRequest,
  signal?: AbortSignal,
): Promise<Reachable> {
  const space = designSpace(known.problem);
  const [x, y] = sliceTicks(space, request);
  const [columns, rows] = [cellsAlong(space, request.x, x), cellsAlong(space, request.y, y)];
  const measured = space.measure(request.reference);
  const [firstColumn, firstRow] = [
    bisectCenter(x, measured[request.x]),
    bisectCenter(y, measured[request.y]),
  ];
  const outwards = sort(cross(range(y.length), range(x.length)), ([row, column]) =>
    Math.hypot(row - firstRow, column - firstColumn),
  );
  const found = y.map((): CellOptimum[] => []);
  const shortfall = ({ mean }: CellOptimum): number =>
    mean === null ? Infinity : -direction(known.problem) * mean;
  for (const [row, column] of outwards) {
    signal?.throwIfAborted();
    const beside = [-1, 1].flatMap((side) =>
      [found[row + side]?.[column] ?? [], found[row][column + side] ?? []].flat(),
    );
    const from = least(beside, shortfall)?.design ?? request.reference;
    const cell = { [request.x]: columns[column], [request.y]: rows[row] };
    found[row][column] = await optimizer.cellOptimum(known, fit, cell, from);
  }
  return { x, y, reachable: found.map((inRow) => inRow.map(({ mean }) => mean)) };
}
