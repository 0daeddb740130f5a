import { greatest, least } from 'd3-array';
import { tidy } from '../formats/numbers.ts';
import type { FilePoint } from './coordinate-columns.ts';
import { resample } from './resample.ts';

interface Place {
  x: number;
  y: number;
}

/**
 * Published tables put the nose a little off their axes. Those axes are kept, so that an angle of
 * attack means what it means when XFOIL loads the same file.
 */
const KEPT = { tiltDegrees: 1.5, noseX: 0.002, noseY: 0.03 };
/** Less tilt than this comes from where a table's maker put the nose, and not from an incidence. */
const LEVEL_DEGREES = 0.3;
const NOSE_SEARCH_POINTS = 1001;

function trailingEdge(points: FilePoint[]): Place {
  const [first, last] = [points[0], points[points.length - 1]];
  return { x: (first.x + last.x) / 2, y: (first.y + last.y) / 2 };
}

const foremost = (points: FilePoint[]): Place => least(points, ({ x }) => x) as Place;

/** The farthest place from the trailing edge, which in a coarse table lies between two points. */
function leadingEdge(points: FilePoint[], tail: Place): Place {
  const dense = resample(
    points.map(({ x, y }) => [x, y]),
    NOSE_SEARCH_POINTS,
  );
  const [x, y] = greatest(dense, ([x, y]) => Math.hypot(x - tail.x, y - tail.y)) ?? dense[0];
  return { x, y };
}

/** Whether it is headed as our saved sections are, and its trailing edge lies where a flap would put it. */
function hasFlapSet(points: FilePoint[], headings: string[]): boolean {
  const [nose, tail] = [foremost(points), trailingEdge(points)];
  return (
    headings.some((heading) => /\bflap [\d.]+ (?:up|down)\b|\bx\/c\b/i.test(heading)) &&
    Math.abs(nose.x) <= KEPT.noseX &&
    Math.abs(nose.y) <= KEPT.noseY &&
    Math.abs(tail.y) > 1e-4 &&
    Math.abs(Math.hypot(tail.x, tail.y) - 1) <= Math.abs(tail.y) &&
    tail.x > 0.5 &&
    tail.x !== 1
  );
}

function level(points: FilePoint[], notes: string[]): FilePoint[] {
  const tail = trailingEdge(points);
  const nose = leadingEdge(points, tail);
  const chord = tail.x - nose.x;
  const tilt = Math.atan2(nose.y - tail.y, chord);
  const degrees = Math.abs((tilt * 180) / Math.PI);
  if (!(degrees > LEVEL_DEGREES)) return points;
  // A drawing's axes are those of the sheet or the aircraft, and say nothing about the section.
  const isTable = Math.abs(chord - 1) < 0.02 || Math.abs(tail.y) < 1e-4 * chord;
  if (isTable && degrees <= KEPT.tiltDegrees) {
    notes.push(
      `The chord line lies ${degrees.toFixed(1)}° nose ${tilt > 0 ? 'up' : 'down'}. Angles are measured from the file's x axis, as in XFOIL.`,
    );
    return points;
  }
  notes.push(
    `Turned the outline by ${degrees.toFixed(1)}°, so that angles are measured from its chord line.`,
  );
  const [cos, sin] = [Math.cos(tilt), Math.sin(tilt)];
  return points.map(({ x, y, line }) => {
    const [along, up] = [x - nose.x, y - nose.y];
    return { x: along * cos - up * sin, y: along * sin + up * cos, line };
  });
}

function toUnitChord(points: FilePoint[], notes: string[]): FilePoint[] {
  const [nose, tail] = [foremost(points), trailingEdge(points)];
  const offset = (value: number, kept: number): number =>
    Math.abs(value) > kept * (tail.x - nose.x) ? value : 0;
  const [left, bottom] = [offset(nose.x, KEPT.noseX), offset(nose.y, KEPT.noseY)];
  const chord = tail.x - left;
  if (left !== 0 || bottom !== 0) notes.push('Moved the nose to the origin.');
  if (Math.abs(chord - 1) > 1e-4) notes.push(`Scaled the chord from ${tidy(chord, 5)} to 1.`);
  return points.map(({ x, y, line }) => ({
    x: tidy((x - left) / chord),
    y: tidy((y - bottom) / chord),
    line,
  }));
}

/** Puts an outline in Selig order on the axes that its angles and coefficients refer to. */
export function onChordAxes(points: FilePoint[], headings: string[], notes: string[]): FilePoint[] {
  if (!hasFlapSet(points, headings)) return toUnitChord(level(points, notes), notes);
  notes.push(
    "The trailing edge lies off the x axis, as with a flap set. Angles and the chord are the file's own.",
  );
  return points;
}
