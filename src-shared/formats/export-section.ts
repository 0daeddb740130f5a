import { extent } from 'd3-array';
import { escape as escapeMarkup } from 'es-toolkit';
import type { NamedSection, Point, Section } from '../airfoil/section.ts';
import { UserError } from '../errors.ts';
import { type Cell, writeCsv } from './csv.ts';
import { safeFileName } from './file-name.ts';
import { fixed } from './numbers.ts';
import { seligText, UNIT_DECIMALS } from './selig.ts';
import { oneLine } from './text.ts';

export const SECTION_FORMATS = ['dat', 'csv', 'dxf', 'svg'] as const;
export type SectionFormat = (typeof SECTION_FORMATS)[number];

export const DEFAULT_CHORD = 200;
const CHORD_RANGE = { min: 1, max: 100_000 };
const MILLIMETRE_DECIMALS = 5;
const SVG_MARGIN = 1;

function csvText({ section }: NamedSection): string {
  const rows = section.map((point) => point.map((value) => Number(fixed(value, UNIT_DECIMALS))));
  return writeCsv([['x/c', 'y/c'], ...rows]);
}

/** The corners of a closed path. A sharp trailing edge stands once, as cutters trip on empty segments. */
function contour(section: Section, chord: number): Point[] {
  const scaled = section.map(([x, y]): Point => [x * chord, y * chord]);
  const [first, last] = [scaled[0], scaled[scaled.length - 1]];
  const isClosed = Math.hypot(first[0] - last[0], first[1] - last[1]) < 10 ** -MILLIMETRE_DECIMALS;
  return isClosed ? scaled.slice(0, -1) : scaled;
}

const millimetres = (value: number): string => fixed(value, MILLIMETRE_DECIMALS);

/** Release 12, which every CAD and cutting program reads: pairs of a group code and a value. It has no unit. */
function dxfText({ section }: NamedSection, chord: number): string {
  const part = (name: string, pairs: Cell[]): Cell[] => [0, 'SECTION', 2, name, ...pairs, 0, 'ENDSEC'];
  const header = part('HEADER', [9, '$ACADVER', 1, 'AC1009']);
  const closedPolyline = [0, 'POLYLINE', 8, '0', 66, 1, 10, 0, 20, 0, 30, 0, 70, 1];
  const vertices = contour(section, chord).flatMap(([x, y]) => [
    ...[0, 'VERTEX', 8, '0'],
    ...[10, millimetres(x), 20, millimetres(y), 30, 0],
  ]);
  const entities = part('ENTITIES', [...closedPolyline, ...vertices, 0, 'SEQEND', 8, '0']);
  return `${[...header, ...entities, 0, 'EOF'].join('\n')}\n`;
}

function svgText({ name, section }: NamedSection, chord: number): string {
  const points = contour(section, chord).map(([x, y]): Point => [x, -y]);
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const [low = 0, high = 0] = extent(points, (point) => point[axis]);
    return [low - SVG_MARGIN, high - low + 2 * SVG_MARGIN].map(millimetres);
  });
  const corners = points.map((point) => point.map(millimetres).join(',')).join(' ');
  return `<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="${width}mm" height="${height}mm" viewBox="${left} ${top} ${width} ${height}">
  <title>${escapeMarkup(oneLine(name))}, chord ${chord} mm</title>
  <polygon fill="none" stroke="black" stroke-width="0.1" points="${corners}"/>
</svg>
`;
}

const WRITERS = { dat: seligText, csv: csvText, dxf: dxfText, svg: svgText };

/** Why a drawing cannot be made at this chord, or null. */
export function chordFault(chord: number | undefined): string | null {
  if (chord !== undefined && chord >= CHORD_RANGE.min && chord <= CHORD_RANGE.max) return null;
  const given = Number.isFinite(chord) ? `, not ${chord}` : '';
  return `The chord must be from ${CHORD_RANGE.min} to ${CHORD_RANGE.max} mm${given}.`;
}

/** Whether a format is true to size at a chord, and not a table of unit chord. */
export function isDrawing(format: SectionFormat): boolean {
  return format === 'dxf' || format === 'svg';
}

/** `chord` is in millimetres and sizes the drawings. The .dat and CSV tables are of unit chord. */
export function exportSection(
  named: NamedSection,
  format: SectionFormat,
  chord: number = DEFAULT_CHORD,
): { fileName: string; text: string } {
  const fault = chordFault(chord);
  if (fault) throw new UserError(fault);
  return { fileName: safeFileName(named.name, format), text: WRITERS[format](named, chord) };
}
