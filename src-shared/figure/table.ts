import type { Tone } from '../palette.ts';

/** A table is rows and a list of these, the first of which names the row. The page and the reports both draw it. */
export interface Column<Row, Cell = string> {
  title: string | Cell;
  /** What the title leaves unsaid. */
  hint?: string;
  /** Words are set to the left; numbers, the default, to the right. */
  words?: boolean;
  cell(row: Row): Cell;
  /** What the pointer adds about a cell. */
  detail?(row: Row): string | undefined;
  tone?(row: Row): Tone | undefined;
  strong?(row: Row): boolean;
}
