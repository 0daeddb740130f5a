import { zipObject } from 'es-toolkit';
import { ContentFault } from '../formats/text.ts';
import type { FilePoint } from './coordinate-columns.ts';
import { type CoordinateTable, isSorted } from './coordinate-table.ts';

/** The first that fits names the column. By the custom of NACA's reports, yt is half of the thickness. */
const KINDS = {
  x: /\bx\b|station/,
  camber: /camber|mean.?line|\b[yz] ?c\b/,
  half: /(?:half|semi).?thickness|(?:thickness|\bt) ?\/ ?2|\b[yz] ?t\b/,
  whole: /thickness|\bt\b/,
  surface: /upper|lower/,
};
const COLUMN = new RegExp(
  Object.entries(KINDS)
    .map(([kind, { source }]) => `(?<${kind}>${source})`)
    .join('|'),
  'g',
);

/** What a line of column names lists, in its order. A line with a number in it is a title. */
function kindsIn(heading: string): string[] {
  const bare = heading
    .toLowerCase()
    .replace(/\([^()]*\)/g, '')
    .replaceAll('_', ' ');
  if (/\d/.test(bare.replace(/\/ ?2\b/g, ''))) return [];
  return [...bare.matchAll(COLUMN)].flatMap(({ groups = {} }) =>
    Object.keys(KINDS).filter((kind) => groups[kind]),
  );
}

/** The surfaces of a table of thickness, with or without camber. Null for a table of any other kind. */
export function surfacesFromThickness(
  { headings, rows }: CoordinateTable,
  notes: string[],
): FilePoint[] | null {
  const named = headings
    .slice(-3)
    .map(kindsIn)
    .findLast((kinds) => kinds.length > 1 && kinds.some((kind) => kind === 'half' || kind === 'whole'));
  if (!named || named.includes('surface')) return null;
  const kinds = named.includes('x') ? named : ['x', ...named];
  // Point numbers may stand in front.
  const first = rows[0].values.length - kinds.length;
  const isCounted = rows.every(({ values }) => values.slice(0, first).every(Number.isInteger));
  if (first < 0 || !isSorted(rows, (isCounted ? first : 0) + kinds.indexOf('x'))) return null;
  if (!isCounted || new Set(kinds).size < kinds.length) {
    throw new ContentFault(
      'it is not clear what each column holds. Keep three, named x, camber and half-thickness.',
      rows[0].line,
    );
  }
  const about = kinds.includes('camber') ? 'camber line' : 'x axis';
  notes.push(
    `Built the surfaces from the ${kinds.includes('half') ? 'half' : 'whole'} thickness, added vertically about the ${about}.`,
  );
  return [1, -1].flatMap((side) =>
    rows.map(({ values, line }) => {
      const { x, camber = 0, whole, half = whole / 2 } = zipObject(kinds, values.slice(first));
      return { x, y: camber + side * half, line };
    }),
  );
}
