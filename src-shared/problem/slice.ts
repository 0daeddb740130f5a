import { clearance } from '../airfoil/features.ts';
import { UserError } from '../errors.ts';
import type { Axis, Design, DesignSpace } from './design.ts';
import { levelCount, spreadOver } from './grid.ts';
import { axisNamed } from './region.ts';

const CONTINUOUS_COUNT = 25;
const MOST_LEVELS = 41;
/** A feature this close to its target, as a share of its span, has reached it. */
const REACHED = 0.005;

export interface SliceRequest {
  x: string;
  y: string;
  reference: Design;
  /** The part of each axis to cover, where that is not all of it. */
  frame?: Record<string, { min: number; max: number }>;
  /** How many cells lie across and up, along an axis that is continuous. */
  cells?: [number, number];
  /** The place of the only row that is wanted. */
  row?: number;
}

export interface SliceDesigns {
  x: number[];
  y: number[];
  /** A row for each y and a column for each x; null where no shape lies. Limits are not applied. */
  designs: (Design | null)[][];
}

/** The middles of the cells along each axis. */
export function sliceTicks(space: DesignSpace, request: SliceRequest): number[][] {
  return sliceAxes(space, request).map((axis, side) =>
    spreadOver(axis, levelCount(axis) > 0 ? MOST_LEVELS : (request.cells?.[side] ?? CONTINUOUS_COUNT)),
  );
}

/** Walks the ticks both ways from `origin`, each step starting from the last design that was reached. */
function spreadFrom(
  seed: Design,
  ticks: number[],
  origin: number,
  step: (from: Design, tick: number) => Design | null,
): (Design | null)[] {
  const walk = (outward: number[]): (Design | null)[] => {
    let from = seed;
    return outward.map((tick) => {
      const design = step(from, tick);
      from = design ?? from;
      return design;
    });
  };
  const below = ticks.filter((tick) => tick < origin);
  return [...walk(below.toReversed()).reverse(), ...walk(ticks.slice(below.length))];
}

/** The part of each axis that is covered. */
function sliceAxes(space: DesignSpace, { x, y, frame }: SliceRequest): Axis[] {
  if (x === y) throw new UserError('A slice needs two different axes.');
  return [x, y].map((name) => ({ ...axisNamed(space, name), ...frame?.[name] }));
}

/** The plane through a reference design along two axes, each a variable or a feature. */
export function sliceDesigns(space: DesignSpace, request: SliceRequest): SliceDesigns {
  const axes = sliceAxes(space, request);
  const [x, rows] = sliceTicks(space, request);

  const start = space.measure(request.reference);
  const y = request.row === undefined ? rows : [rows[request.row]];
  const [low, high] = [Math.min(start[request.y], ...y), Math.max(start[request.y], ...y)];
  const onTheWay = rows.filter((row) => row >= low && row <= high);

  const moved = (from: Design, targets: Record<string, number>): Design | null => {
    const design = space.moveTo(from, targets);
    if (space.features.length === 0) return design;
    const measured = space.measure(design);
    const reached = axes.every(
      ({ name, min, max }) => Math.abs(measured[name] - targets[name]) <= REACHED * (max - min),
    );
    return reached && clearance(space.surfaces(design)).value > 0 ? design : null;
  };

  // Each design starts from its neighbour: that is quick, and keeps the plane free of jumps.
  const spine = spreadFrom(request.reference, onTheWay, start[request.y], (from, row) =>
    moved(from, { [request.x]: start[request.x], [request.y]: row }),
  );
  const designs = y.map((row) =>
    spreadFrom(spine[onTheWay.indexOf(row)] ?? request.reference, x, start[request.x], (from, column) =>
      moved(from, { [request.x]: column, [request.y]: row }),
    ),
  );
  return { x, y, designs };
}
