import { greatest, sort } from 'd3-array';
import { levelCount } from '../problem/grid.ts';
import { direction } from '../problem/objective.ts';
import type { Problem } from '../problem/schema.ts';
import { type BinnedAxis, binOf } from './bins.ts';
import type { Landscape } from './results.ts';

export interface Sample {
  place: number[];
  objective: number;
}

interface Cell extends Sample {
  bins: number[];
}

/** The best sample in each bin of the whole space, by the bin's indices. */
function bestByBin(problem: Problem, axes: BinnedAxis[], samples: Sample[]): Map<string, Cell> {
  const cells = new Map<string, Cell>();
  for (const sample of samples) {
    const bins = axes.map((axis, index) => binOf(axis, sample.place[index]));
    const held = cells.get(bins.join());
    if (!held || direction(problem) * (sample.objective - held.objective) > 0)
      cells.set(bins.join(), { ...sample, bins });
  }
  return cells;
}

/**
 * The best objective over two axes. Where the samples are a whole pool, it comes with the slices
 * through the optimum and through the best local optimum elsewhere, as in the paper's Figure 2.
 */
export function landscapeOf(
  problem: Problem,
  axes: BinnedAxis[],
  samples: Sample[],
  isPool: boolean,
): Landscape | null {
  const merit = ({ objective }: Sample): number => direction(problem) * objective;
  const byBin = bestByBin(problem, axes, samples);
  const cells = [...byBin.values()];
  const best = greatest(cells, merit);
  if (!best || axes.length < 2) return null;

  const sizes = axes.map(levelCount);
  const features = ['thickness', 'camber'].map((wanted) => axes.findIndex(({ name }) => name === wanted));
  const finest = sort([...axes.keys()].reverse(), (axis) => -sizes[axis]);
  const [x, y] = features.includes(-1) ? finest : features;
  const others = [...axes.keys()].filter((axis) => axis !== x && axis !== y);
  const sharesSlice = (one: Cell, other: Cell): boolean =>
    others.every((axis) => one.bins[axis] === other.bins[axis]);

  const panel = (title: string, shown: Cell[]): Landscape['panels'][number] => {
    const grid = Array.from({ length: sizes[y] }, () => new Array<number | null>(sizes[x]).fill(null));
    for (const { bins, objective } of sort(shown, merit)) grid[bins[y]][bins[x]] = objective;
    return {
      title,
      cells: grid,
      best: shown.includes(best) ? { column: best.bins[x], row: best.bins[y] } : null,
    };
  };
  if (others.length === 0) return { x, y, panels: [panel('', cells)] };
  const overall = panel(
    `Best over ${isPool ? `all ${others.map((axis) => axes[axis].name).join(', ')}` : 'the other axes'}`,
    cells,
  );
  if (!isPool) return { x, y, panels: [overall] };

  const isPeak = (cell: Cell): boolean =>
    cell.bins.every((bin, axis) =>
      [-1, 1].every(
        (side) => merit(byBin.get(cell.bins.with(axis, bin + side).join()) ?? cell) <= merit(cell),
      ),
    );
  const slice = (kind: string, through: Cell): Landscape['panels'][number] =>
    panel(
      `${kind}: ${others.map((axis) => `${axes[axis].name} = ${through.place[axis]}`).join(', ')}`,
      cells.filter((cell) => sharesSlice(cell, through)),
    );
  const rival = greatest(
    cells.filter((cell) => !sharesSlice(cell, best) && isPeak(cell)),
    merit,
  );
  return {
    x,
    y,
    panels: [slice('Optimum', best), ...(rival ? [slice('Local optimum', rival)] : []), overall],
  };
}
