import { maxIndex, minIndex, pairs, sum } from 'd3-array';
import { formatPercent } from '../format.ts';
import { ContentFault } from '../formats/text.ts';
import type { FilePoint } from './coordinate-columns.ts';
import { spanOf } from './coordinate-table.ts';

/** Published tables leave out as much of one surface, as a share of the chord. */
const SHORT_SURFACE = 0.02;

const xOf = ({ x }: FilePoint): number => x;
const ends = (points: FilePoint[]): [FilePoint, FilePoint] => [points[0], points[points.length - 1]];

function withoutRepeats(points: FilePoint[], chord: number): FilePoint[] {
  const isNew = ({ x, y }: FilePoint, index: number): boolean =>
    index === 0 || Math.hypot(x - points[index - 1].x, y - points[index - 1].y) > 1e-9 * chord;
  return points.filter(isNew);
}

/** Two surfaces that run the same way, with a jump back between them, become one loop. */
function joinSurfaces(points: FilePoint[], chord: number, notes: string[]): FilePoint[] {
  const split = 1 + maxIndex(pairs(points), ([from, to]) => Math.abs(to.x - from.x));
  const surfaces = [points.slice(0, split), points.slice(split)];
  const [one, other] = surfaces.map(ends).map(([from, to]) => (to.x - from.x) / chord);
  if (one * other < 0.25) return points;
  notes.push('Joined the two surfaces into one outline.');
  const [first, second] = one > 0 ? surfaces : surfaces.map((surface) => surface.toReversed());
  return [...first.toReversed(), ...second];
}

function requireOneLoop(points: FilePoint[], chord: number): void {
  const passes = sum(pairs(points), ([from, to]) => Math.abs(to.x - from.x)) / chord;
  if (passes < 1.1) {
    throw new ContentFault('it holds only one surface. Give both the upper and the lower surface.');
  }
}

/** The distance between the surfaces at `x`, with the outline taken as closed. */
function depthAt(points: FilePoint[], x: number): number {
  const crossing = pairs([...points, points[0]]).filter(([from, to]) => from.x <= x !== to.x <= x);
  return spanOf(crossing, ([from, to]) => from.y + ((to.y - from.y) * (x - from.x)) / (to.x - from.x));
}

/** The nose is the end that is clearly the blunter one, and the left end otherwise. */
function noseFirst(points: FilePoint[], chord: number, notes: string[]): FilePoint[] {
  const left = points[minIndex(points, xOf)].x;
  const isBlunterOnTheRight = (inset: number): boolean =>
    depthAt(points, left + (1 - inset) * chord) > 1.5 * depthAt(points, left + inset * chord);
  if (![0.03, 0.1].every(isBlunterOnTheRight)) return points;
  notes.push('Mirrored the outline, whose nose pointed to the right.');
  const axis = left < -chord / 2 ? 0 : 2 * left + chord;
  return points.map((point) => ({ ...point, x: axis - point.x }));
}

/** The gap between the ends is a step along the outline, rather than a piece that is missing. */
function gapIsOneStep(points: FilePoint[], chord: number): boolean {
  const [first, last] = ends(points);
  const steps = [points[1].x - first.x, points[points.length - 2].x - last.x].map(Math.abs);
  return Math.abs(first.x - last.x) <= Math.min(1.5 * Math.max(...steps), 0.06 * chord);
}

function startAtTrailingEdge(points: FilePoint[], chord: number, notes: string[]): FilePoint[] {
  const [first, last] = ends(points);
  const tail = maxIndex(points, xOf);
  const shortfall = (point: FilePoint): number => (points[tail].x - point.x) / chord;
  const gap = Math.abs(first.x - last.x);
  const startsThere = Math.min(shortfall(first), shortfall(last)) < 0.005;
  // A blunt edge leans with its flap, by up to 45°.
  if (startsThere && (gap < 0.002 * chord || gap < 1.1 * Math.abs(first.y - last.y))) return points;
  const end = startsThere && first.x < last.x ? first : last;
  const reached = formatPercent(1 - shortfall(end), shortfall(end) < SHORT_SURFACE ? 1 : 0);
  if (gap > (startsThere ? SHORT_SURFACE : 0.005) * chord && !gapIsOneStep(points, chord)) {
    throw new ContentFault(
      `the outline is open: this surface ends at ${reached} of the chord. Is the file cut short?`,
      end.line,
    );
  }
  notes.push(
    startsThere
      ? `Closed the outline at the trailing edge: one surface ends at ${reached} of the chord.`
      : 'Started the outline at the trailing edge.',
  );
  return [...points.slice(tail), ...points.slice(0, tail + 1)];
}

/** XFOIL wants a blunt trailing edge left open, so points across its base are dropped. */
function withoutBase(points: FilePoint[], notes: string[]): FilePoint[] {
  const leavesBase = ([from, to]: [FilePoint, FilePoint]): boolean =>
    Math.abs(to.x - from.x) > 0.05 * Math.abs(to.y - from.y);
  const steps = pairs(points);
  const open = points.slice(steps.findIndex(leavesBase), steps.findLastIndex(leavesBase) + 2);
  if (open.length < points.length) notes.push('Dropped the points across the blunt trailing edge.');
  return open;
}

function upperSurfaceFirst(points: FilePoint[], notes: string[]): FilePoint[] {
  const area = sum(pairs([...points, points[0]]), ([from, to]) => (from.x - to.x) * (from.y + to.y));
  if (area >= 0) return points;
  notes.push('Reversed the points, which went along the lower surface first.');
  return points.toReversed();
}

/** Puts a file's points in Selig order, still in the file's units. */
export function seligOrder(filePoints: FilePoint[], notes: string[]): FilePoint[] {
  const chord = spanOf(filePoints, xOf);
  if (!(chord > 1e-9 && chord < 1e9))
    throw new ContentFault('its points span no chord that can be measured.');
  const joined = joinSurfaces(filePoints, chord, notes);
  requireOneLoop(joined, chord);
  const distinct = withoutRepeats(joined, chord);
  if (distinct.length < joined.length) notes.push('Dropped repeated points.');
  const loop = startAtTrailingEdge(noseFirst(distinct, chord, notes), chord, notes);
  return upperSurfaceFirst(withoutBase(withoutRepeats(loop, chord), notes), notes);
}
