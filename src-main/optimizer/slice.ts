import type { Slice } from '../../src-shared/campaign/forecast.ts';
import { type SliceRequest, sliceDesigns } from '../../src-shared/problem/slice.ts';
import type { Acquisition, Scored } from './acquisition.ts';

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
