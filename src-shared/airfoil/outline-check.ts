import { bisector, greatest, least, minIndex } from 'd3-array';
import { formatPercent } from '../format.ts';
import { ContentFault } from '../formats/text.ts';
import type { FilePoint } from './coordinate-columns.ts';

// Tolerances are fractions of the chord, wide enough for the rounding in published tables.
const BACKTRACK_TOLERANCE = 0.003;
const CROSSING_TOLERANCE = 0.0005;
const SPIKE_HEIGHT = 0.015;
const SPIKE_TURN = Math.PI / 4;
const MIN_THICKNESS = 0.001;

const indexOfX = bisector((point: FilePoint) => point.x).left;

function heightAt(surface: FilePoint[], x: number): number {
  const index = indexOfX(surface, x, 1, surface.length - 1);
  const [from, to] = [surface[index - 1], surface[index]];
  return to.x === from.x ? to.y : from.y + ((to.y - from.y) * (x - from.x)) / (to.x - from.x);
}

function requireNoBacktrack(surface: FilePoint[]): void {
  let furthest = surface[0];
  for (const point of surface) {
    if (point.x > furthest.x) furthest = point;
    if (point.x >= furthest.x - BACKTRACK_TOLERANCE) continue;
    throw new ContentFault(
      `the outline doubles back between this line and line ${furthest.line}. Look for a mistyped x, points out of order, or a second outline in the file.`,
      point.line,
    );
  }
}

function requireNoSpike(surface: FilePoint[]): void {
  const corners = surface.slice(1, -1).map((point, index) => {
    const [before, after] = [surface[index], surface[index + 2]];
    const [rise, fall] = [point.y - before.y, after.y - point.y];
    const turn = Math.abs(Math.atan2(fall, after.x - point.x) - Math.atan2(rise, point.x - before.x));
    const isSpike = rise * fall < 0 && turn > SPIKE_TURN;
    return { line: point.line, height: isSpike ? Math.min(Math.abs(rise), Math.abs(fall)) : 0 };
  });
  const worst = greatest(corners, ({ height }) => height);
  if (worst && worst.height > SPIKE_HEIGHT) {
    throw new ContentFault('this point lies far off the outline. Is its y mistyped?', worst.line);
  }
}

function requireThickness(upper: FilePoint[], lower: FilePoint[]): void {
  const gaps = [
    ...upper.map((point) => ({ point, gap: point.y - heightAt(lower, point.x) })),
    ...lower.map((point) => ({ point, gap: heightAt(upper, point.x) - point.y })),
  ];
  const narrowest = least(gaps, ({ gap }) => gap);
  if (narrowest && narrowest.gap < -CROSSING_TOLERANCE) {
    const { x, line } = narrowest.point;
    throw new ContentFault(
      `the upper and lower surfaces cross, most at ${formatPercent(x)} of the chord. Check the signs and the order of the points.`,
      line,
    );
  }
  if (!gaps.some(({ gap }) => gap > MIN_THICKNESS)) {
    throw new ContentFault('the outline has no thickness. Give the two surfaces, not the camber line.');
  }
}

/** Refuses an outline of unit chord, in Selig order, that no section can have. */
export function checkOutline(points: FilePoint[]): void {
  const nose = minIndex(points, ({ x }) => x);
  const [upper, lower] = [points.slice(0, nose + 1).reverse(), points.slice(nose)];
  if (upper.length < 2 || lower.length < 2) {
    throw new ContentFault('its points do not go around a nose. List them in order along the outline.');
  }
  for (const surface of [upper, lower]) requireNoBacktrack(surface);
  for (const surface of [upper, lower]) requireNoSpike(surface);
  requireThickness(upper, lower);
}
