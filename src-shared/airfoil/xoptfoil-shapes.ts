import { minIndex, sum } from 'd3-array';
import { clamp, range } from 'es-toolkit';
import { formatCount } from '../format.ts';
import { readNumber } from '../formats/numbers.ts';
import { ContentFault, quoted } from '../formats/text.ts';
import type { FileOutline, FilePoint } from './coordinate-columns.ts';
import { type Line, wordsOf } from './coordinate-lines.ts';

const SIDES = ['Top', 'Bottom'];
const POINTS_PER_SURFACE = 121;
const MAX_PARAMETERS = 100;
const B_SPLINE_DEGREE = 4;

const placeOf = (lines: Line[], marker: string): number =>
  lines.findIndex((line) => wordsOf(line).replace(/^# ?/, '').toLowerCase() === marker.toLowerCase());

/** The rows between "Top Start" and "Top End", or their like. */
function rowsOf(lines: Line[], side: string, width: number): Line[] {
  const [start, end] = ['Start', 'End'].map((word) => placeOf(lines, `${side} ${word}`));
  if (start < 0 || end < start) {
    throw new ContentFault(`it has no block from "${side} Start" to "${side} End". Is the file cut short?`);
  }
  const rows = lines.slice(start + 1, end).filter(({ cells }) => cells.length > 0);
  const stray = rows.find(({ values }) => values.length !== width);
  if (stray)
    throw new ContentFault(`expected ${width} numbers, but found ${quoted(stray.text)}.`, stray.line);
  if (rows.length <= MAX_PARAMETERS) return rows;
  throw new ContentFault(`a surface may have at most ${MAX_PARAMETERS} rows here.`, rows[0].line);
}

const titleOf = (lines: Line[]): string[] =>
  lines.slice(0, placeOf(lines, 'Top Start')).map(({ text }) => text);

/** A clamped B-spline with even knots, by de Boor's algorithm. At the highest degree it is a Bézier curve. */
function curveThrough(controls: FilePoint[], highestDegree: number): FilePoint[] {
  if (controls.length < 3 || controls.length > MAX_PARAMETERS) {
    throw new ContentFault(`a surface needs 3 to ${MAX_PARAMETERS} control points, not ${controls.length}.`);
  }
  const degree = Math.min(highestDegree, controls.length - 1);
  const spans = controls.length - degree;
  const knot = (index: number): number => clamp(index - degree, 0, spans);
  return range(POINTS_PER_SURFACE).map((step) => {
    // Even steps crowd at the nose by themselves, where x starts from rest. These crowd at the tail as well.
    const fraction = step / (POINTS_PER_SURFACE - 1);
    const position = spans * fraction * (1 + 0.8 * fraction * (1 - fraction));
    const span = Math.min(Math.floor(position), spans - 1);
    let points = controls.slice(span, span + degree + 1);
    for (let round = 1; round <= degree; round++) {
      const before = points;
      points = before.slice(1).map((to, place) => {
        const [from, low] = [before[place], knot(span + place + round)];
        const share = (position - low) / (knot(span + place + degree + 1) - low);
        return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y), line: to.line };
      });
    }
    return points[0];
  });
}

const joined = ([upper, lower]: FilePoint[][]): FilePoint[] => [...upper.toReversed(), ...lower.slice(1)];

/** A .bez file: the control points of one Bézier curve for each surface. */
export function bezierOutline(lines: Line[], notes: string[]): FileOutline | null {
  if (placeOf(lines, 'Top Start') < 0) return null;
  const curves = SIDES.map((side) => {
    const controls = rowsOf(lines, side, 2).map(({ values: [x, y], line }) => ({ x, y, line }));
    return curveThrough(controls, controls.length);
  });
  notes.push('Drew the Bézier curves of the control points.');
  return { headings: titleOf(lines), points: joined(curves) };
}

/** A .bsp file, in JSON. Like Xoptfoil2, we pass over its knots and degree, which are always the same. */
export function bSplineOutline(lines: Line[], notes: string[]): FileOutline | null {
  const text = lines.map((line) => line.text).join(' ');
  if (!/^\{.*"px"/.test(text)) return null;
  const curves = ['upper', 'lower'].map((side) => {
    const body = text.match(new RegExp(`"${side}" *: *\\{([^{}]*)\\}`))?.[1] ?? '';
    const [xs, ys] = ['px', 'py'].map((key) =>
      (body.match(new RegExp(`"${key}" *: *\\[([^[\\]]*)\\]`))?.[1] ?? '').split(',').map(readNumber),
    );
    if (xs.length !== ys.length || [...xs, ...ys].includes(null)) {
      throw new ContentFault(`the ${side} surface needs lists of numbers "px" and "py" of one length.`);
    }
    const { line } = lines.find((each) => each.text.includes(`"${side}"`)) ?? lines[0];
    return curveThrough(
      xs.map((x, place) => ({ x: Number(x), y: Number(ys[place]), line })),
      B_SPLINE_DEGREE,
    );
  });
  notes.push('Drew the B-splines of the control points.');
  return { headings: text.match(/(?<="name" *: *")[^"]+/) ?? [], points: joined(curves) };
}

/** Hicks and Henne's bump, within the limits that Xoptfoil2 puts on its place and width. */
function bumpAt(x: number, [strength, place, width]: number[]): number {
  if (x <= 0 || x >= 1) return 0;
  const power = Math.log(0.5) / Math.log(clamp(place, 0.001, 0.999));
  return strength * Math.sin(Math.PI * x ** power) ** clamp(width, 0.01, 50);
}

/** A .hicks file. Its seed is in Selig order at unit chord, and a bump raises y on either surface. */
export function bumpedOutline(lines: Line[], seed: FilePoint[], notes: string[]): FileOutline {
  const [top, bottom] = SIDES.map((side) => rowsOf(lines, side, 3));
  const nose = minIndex(seed, ({ x }) => x);
  notes.push(`Added ${formatCount(top.length + bottom.length, 'Hicks-Henne bump')} to the seed section.`);
  const points = seed.map((point, place) => ({
    ...point,
    y: point.y + sum(place <= nose ? top : bottom, ({ values }) => bumpAt(point.x, values)),
  }));
  return { headings: titleOf(lines), points };
}
