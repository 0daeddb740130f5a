import { csvFormatRows } from 'd3-dsv';

export type Cell = string | number | null | undefined;

/** Where a spreadsheet would start a formula: at a cell's start, or after the separator of other locales. */
const FORMULA_START = /(^|[;\t])(?=[\s"]{0,100}[=+\-@])/g;

function cellText(cell: Cell): string {
  if (typeof cell === 'string') return cell.replace(FORMULA_START, "$1'");
  return Number.isFinite(cell) ? String(cell) : '';
}

/** Numbers stay numbers, and text stays text: a would-be formula gets the spreadsheets' own apostrophe. */
export function writeCsv(rows: readonly (readonly Cell[])[]): string {
  return `${csvFormatRows(rows.map((row) => row.map(cellText)))}\n`;
}
