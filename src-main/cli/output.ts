export interface OutputOptions {
  json?: boolean;
}

/** Names and hypotheses come from files and models; as text they must not steer the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '');
}

/** Standard output carries the result alone: as JSON, or in words. */
export function print({ json }: OutputOptions, result: unknown, inWords: () => string): void {
  console.log(json ? JSON.stringify(result) : printable(inWords()));
}

/** Progress and advice, which go to standard error. */
export function remark(text: string): void {
  console.error(printable(text));
}

/** Columns of numbers are aligned to the right. */
export function table(header: string[], rows: string[][]): string {
  const lines = [header, ...rows].map((cells) => cells.map((cell) => cell.replace(/\s+/g, ' ')));
  const columns = header.map((_, column) => ({
    width: lines.reduce((widest, cells) => Math.max(widest, cells[column].length), 0),
    numeric: rows.every((cells) => /^[-+–±\d.e/ ]*$/.test(cells[column])),
  }));
  const padded = (cell: string, column: number): string =>
    columns[column].numeric ? cell.padStart(columns[column].width) : cell.padEnd(columns[column].width);
  return lines.map((cells) => cells.map(padded).join('  ').trimEnd()).join('\n');
}
