import { ContentFault } from '../formats/text.ts';
import { type FileOutline, pointsOf } from './coordinate-columns.ts';
import { type Line, wordsOf } from './coordinate-lines.ts';
import { readCoordinateTable } from './coordinate-table.ts';
import { bezierOutline, bSplineOutline, bumpedOutline } from './xoptfoil-shapes.ts';

/** Reads one program's files, which it knows by their keywords, and gives null for any other. */
type Layout = (lines: Line[], notes: string[]) => FileOutline | null;

const lineWith = (lines: Line[], keyword: RegExp): Line | undefined =>
  lines.find((line) => keyword.test(wordsOf(line)));

function plainOutline(lines: Line[], notes: string[]): FileOutline {
  const table = readCoordinateTable(lines, notes);
  return { headings: table.headings, points: pointsOf(table, notes) };
}

function requireAnnounced(count: number, found: number, { line }: Line): void {
  if (count === found) return;
  throw new ContentFault(
    `it announces ${count} points, but ${found} follow. Is the file cut short? If not, correct this line.`,
    line,
  );
}

/** airfoiltools' plotter: its settings, the surface, and then the camber and chord lines. */
const plotterOutline: Layout = (lines, notes) => {
  const start = lineWith(lines, /^airfoil surface\b/i);
  if (!start) return null;
  const rest = lines.slice(lines.indexOf(start) + 1);
  const end = lineWith(rest, /^(?:camber|chord) line\b/i);
  if (end) notes.push(`Skipped the camber and chord lines, from line ${end.line} on.`);
  const { points } = plainOutline(end ? rest.slice(0, rest.indexOf(end)) : rest, notes);
  const name = lineWith(lines, /^name /i)?.text.replace(/^\W*name\W+/i, '');
  return { headings: name ? [name] : [], points };
};

/** AeroDyn and OpenFAST: a count, the reference point for moments, and the outline. Polars may follow. */
const aeroDynOutline: Layout = (lines, notes) => {
  const counter = lineWith(lines, /^(?:\d+|@.+) NumCoords\b/i);
  if (!counter) return null;
  const [count] = counter.values;
  if (!count) {
    throw new ContentFault(
      'this AeroDyn file holds no outline. Open the file of coordinates instead.',
      counter.line,
    );
  }
  const rest = lines.slice(lines.indexOf(counter) + 1);
  const end = lineWith(rest, /^\S+ (?:BL_file|NumTabs)\b/i);
  const [reference, ...outline] = rest
    .slice(0, end && rest.indexOf(end))
    .filter(({ values }) => values.length > 0);
  requireAnnounced(count, outline.length + Number(reference !== undefined), counter);
  notes.push(`Skipped the reference point on line ${reference.line}${end ? ', and the polars' : ''}.`);
  return plainOutline(outline, notes);
};

/** OpenVSP: a name, a flag for symmetry, the counts, and each surface from the nose. */
const openVspOutline: Layout = (lines, notes) => {
  const flag = lineWith(lines, /^[01] Sym Flag/i);
  if (!flag) return null;
  const counters = lines.filter((line) => /^\d+ Num Pnts/i.test(wordsOf(line)));
  if (counters.length === 0) return null;
  const { points } = plainOutline(lines.slice(lines.indexOf(counters[counters.length - 1]) + 1), notes);
  const headings = lines
    .slice(0, lines.indexOf(flag))
    .slice(-1)
    .map(({ text }) => text);
  const counts = counters.map((line) => Number.parseInt(wordsOf(line), 10));
  const isHalf = wordsOf(flag).startsWith('1') && points.length <= counts[0];
  requireAnnounced(isHalf ? counts[0] : counts[0] + (counts[1] ?? 0), points.length, counters[0]);
  if (!isHalf) return { headings, points };
  notes.push('Mirrored the upper surface, as the symmetry flag says.');
  return { headings, points: [...points, ...points.map((point) => ({ ...point, y: -point.y }))] };
};

/** Xoptfoil2's bumps, with the coordinates of their seed below them. */
const hicksHenneOutline: Layout = (lines, notes) => {
  const start = lineWith(lines, /^#? ?seedfoil start$/i);
  if (!start) return null;
  const place = lines.indexOf(start);
  return bumpedOutline(lines.slice(0, place), plainOutline(lines.slice(place + 1), notes).points, notes);
};

const LAYOUTS = [
  hicksHenneOutline,
  bezierOutline,
  bSplineOutline,
  plotterOutline,
  aeroDynOutline,
  openVspOutline,
];

export function outlineIn(lines: Line[], notes: string[]): FileOutline {
  for (const layout of LAYOUTS) {
    const outline = layout(lines, notes);
    if (outline) return outline;
  }
  return plainOutline(lines, notes);
}
