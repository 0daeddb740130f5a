import type { Point, Section } from './section.ts';

/** A smooth curve through a section's points, by the distance along it from the upper trailing edge. */
export interface Contour {
  length: number;
  /** The distance to the foremost point, which seldom is one of the given points. */
  nose: number;
  at(distance: number): Point;
  /** The distance at which the surface that ends at `end` (0 or `length`) passes a chord station. */
  reach(x: number, end: number): number;
}

const BISECTIONS = 36;
const SAME_POINT = 1e-9;

/** Second derivatives of the cubic spline whose end intervals are parabolas, as XFOIL's are. */
function splineMoments(knots: number[], values: number[]): Float64Array {
  const last = knots.length - 1;
  const moments = new Float64Array(last + 1);
  const factors = new Float64Array(last + 1);
  factors[0] = -1;
  for (let i = 1; i < last; i++) {
    const before = knots[i] - knots[i - 1];
    const after = knots[i + 1] - knots[i];
    const bend = 6 * ((values[i + 1] - values[i]) / after - (values[i] - values[i - 1]) / before);
    const pivot = 2 * (before + after) - before * factors[i - 1];
    factors[i] = after / pivot;
    moments[i] = (bend - before * moments[i - 1]) / pivot;
  }
  moments[last] = moments[last - 1] / (1 + factors[last - 1]);
  for (let i = last - 1; i >= 0; i--) moments[i] -= factors[i] * moments[i + 1];
  return moments;
}

function spline(knots: number[], values: number[]): (position: number) => number {
  const moments = splineMoments(knots, values);
  let i = 0;
  return (position) => {
    // Successive calls lie close together, so the search starts from the last interval.
    while (i > 0 && position < knots[i]) i--;
    while (i < knots.length - 2 && position > knots[i + 1]) i++;
    const width = knots[i + 1] - knots[i];
    const b = (position - knots[i]) / width;
    const a = 1 - b;
    const sag = (a * a * a - a) * moments[i] + (b * b * b - b) * moments[i + 1];
    return a * values[i] + b * values[i + 1] + (sag * width * width) / 6;
  };
}

/** Where `passed` turns true on the way from `from` to `to`. */
function bisect(from: number, to: number, passed: (position: number) => boolean): number {
  let [before, after] = [from, to];
  for (let halving = 0; halving < BISECTIONS; halving++) {
    const middle = (before + after) / 2;
    if (passed(middle)) after = middle;
    else before = middle;
  }
  return (before + after) / 2;
}

export function distanceBetween(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

export function contourOf(section: Section): Contour {
  const points = section.filter((point, i) => i === 0 || distanceBetween(point, section[i - 1]) > SAME_POINT);
  const knots = [0];
  for (let i = 1; i < points.length; i++)
    knots.push(knots[i - 1] + distanceBetween(points[i], points[i - 1]));
  const xs = points.map(([x]) => x);
  const ys = points.map(([, y]) => y);
  const xAt = spline(knots, xs);
  const yAt = spline(knots, ys);

  const foremost = xs.indexOf(Math.min(...xs.slice(1, -1)), 1);
  const nose = bisect(knots[foremost - 1], knots[foremost + 1], (s) => xAt(s + 1e-7) > xAt(s - 1e-7));
  return {
    length: knots[knots.length - 1],
    nose,
    at: (distance) => [xAt(distance), yAt(distance)],
    reach: (x, end) => bisect(nose, end, (distance) => xAt(distance) >= x),
  };
}
