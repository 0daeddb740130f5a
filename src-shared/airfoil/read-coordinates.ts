import { fileStem } from '../formats/file-name.ts';
import { ContentFault, naming, oneLine, plainText } from '../formats/text.ts';
import { MAX_NAME_LENGTH, MAX_SECTION_POINTS, MIN_SECTION_POINTS } from '../problem/schema.ts';
import { columnNames, type FilePoint } from './coordinate-columns.ts';
import { outlineIn } from './coordinate-layouts.ts';
import { readLines } from './coordinate-lines.ts';
import { onChordAxes } from './outline-axes.ts';
import { checkOutline } from './outline-check.ts';
import { seligOrder } from './outline-order.ts';
import type { NamedSection } from './section.ts';

export interface ImportedSection extends NamedSection {
  /** What was changed on the way in, a sentence each. */
  notes: string[];
}

const MAX_MEGABYTES = 2;

function requireCount(points: FilePoint[]): FilePoint[] {
  if (points.length >= MIN_SECTION_POINTS && points.length <= MAX_SECTION_POINTS) return points;
  throw new ContentFault(
    `an outline needs ${MIN_SECTION_POINTS} to ${MAX_SECTION_POINTS} points, and this has ${points.length}.`,
  );
}

function nameOf(headings: string[], fileName: string): string {
  const isTitle = (heading: string): boolean => {
    const words = columnNames(heading);
    const namesColumns =
      words.includes('x') && words.some((word) => /^(?:[yz]_?[ct]?|t|thickness)$/.test(word));
    return !namesColumns && !/^sep=/i.test(heading) && (/\p{L}/u.test(heading) || words.length === 1);
  };
  const titles = headings.filter(isTitle);
  const title = titles.find((heading) => !heading.startsWith('#')) ?? titles[0] ?? '';
  const bare = oneLine(title.slice(0, MAX_NAME_LENGTH)).replace(/^[#"\s]+|[,;|"\s]+$/g, '');
  return bare || fileStem(fileName).slice(0, MAX_NAME_LENGTH);
}

/** Reads a section as any of the field's programs, a spreadsheet or CAD saves it, at any chord. */
export function readCoordinates(text: string, fileName: string): ImportedSection {
  return naming(fileName, () => {
    const notes: string[] = [];
    const { headings, points: given } = outlineIn(readLines(plainText(text, fileName, MAX_MEGABYTES)), notes);
    const ordered = requireCount(seligOrder(requireCount(given), notes));
    const points = onChordAxes(ordered, headings, notes);
    checkOutline(points);
    return { name: nameOf(headings, fileName), section: points.map(({ x, y }) => [x, y]), notes };
  });
}
