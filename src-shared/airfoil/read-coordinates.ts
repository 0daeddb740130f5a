import { maxIndex, minIndex } from 'd3-array';
import { fileStem } from '../formats/file-name.ts';
import { tidy } from '../formats/numbers.ts';
import { ContentFault, naming, oneLine, plainText } from '../formats/text.ts';
import { MAX_NAME_LENGTH, MAX_SECTION_POINTS, MIN_SECTION_POINTS } from '../problem/schema.ts';
import { columnNames, type FilePoint, pointsOf } from './coordinate-columns.ts';
import { readCoordinateTable } from './coordinate-table.ts';
import { checkOutline } from './outline-check.ts';
import { seligOrder } from './outline-order.ts';
import type { NamedSection } from './section.ts';

export interface ImportedSection extends NamedSection {
  /** What was changed on the way in, a sentence each. */
  notes: string[];
}

const MAX_MEGABYTES = 2;
/**
 * Published tables put the nose a little off their axes. Those axes are kept, so that an angle of
 * attack means what it means when XFOIL loads the same file.
 */
const KEPT = { tiltDegrees: 1.5, noseX: 0.002, noseY: 0.03 };

function trailingEdge(points: FilePoint[]): { x: number; y: number } {
  const [first, last] = [points[0], points[points.length - 1]];
  return { x: (first.x + last.x) / 2, y: (first.y + last.y) / 2 };
}

function level(points: FilePoint[], notes: string[]): FilePoint[] {
  const tail = trailingEdge(points);
  const nose = points[maxIndex(points, ({ x, y }) => Math.hypot(x - tail.x, y - tail.y))];
  const tilt = Math.atan2(nose.y - tail.y, tail.x - nose.x);
  const degrees = Math.abs((tilt * 180) / Math.PI);
  if (degrees <= KEPT.tiltDegrees) return points;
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
  const tail = trailingEdge(points);
  const nose = points[minIndex(points, ({ x }) => x)];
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

function requireCount(points: FilePoint[]): FilePoint[] {
  if (points.length >= MIN_SECTION_POINTS && points.length <= MAX_SECTION_POINTS) return points;
  throw new ContentFault(
    `an outline needs ${MIN_SECTION_POINTS} to ${MAX_SECTION_POINTS} points, and this has ${points.length}.`,
  );
}

function nameOf(headings: string[], fileName: string): string {
  const isTitle = (heading: string): boolean => {
    const words = columnNames(heading);
    const namesColumns = words.includes('x') && (words.includes('y') || words.includes('z'));
    return !namesColumns && !/^sep=/i.test(heading) && (/\p{L}/u.test(heading) || words.length === 1);
  };
  const titles = headings.filter(isTitle);
  const title = titles.find((heading) => !heading.startsWith('#')) ?? titles[0] ?? '';
  const bare = oneLine(title.slice(0, MAX_NAME_LENGTH)).replace(/^[#"\s]+|[,;|"\s]+$/g, '');
  return bare || fileStem(fileName).slice(0, MAX_NAME_LENGTH);
}

/** Reads a Selig, Lednicer or MSES file, or a table from a spreadsheet or CAD, at any chord. */
export function readCoordinates(text: string, fileName: string): ImportedSection {
  return naming(fileName, () => {
    const notes: string[] = [];
    const table = readCoordinateTable(plainText(text, fileName, MAX_MEGABYTES));
    const ordered = requireCount(seligOrder(requireCount(pointsOf(table, notes)), notes));
    const points = toUnitChord(level(ordered, notes), notes);
    checkOutline(points);
    if (table.trailingLines > 0) notes.push('Skipped the text after the coordinates.');
    return { name: nameOf(table.headings, fileName), section: points.map(({ x, y }) => [x, y]), notes };
  });
}
