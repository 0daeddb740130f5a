const startsAsNumber = (word = '') => /^[+-]?(?:\.?\d|inf|nan)/i.test(word);

/**
 * The rows of each polar that XFLR5 and flow5 would hold after opening these files, by section and
 * polar name. Like them, it keeps the last polar of a name and refuses one that has no section.
 */
export function imported(files: Record<string, string>): Map<string, number[][]> {
  const linesOf = (extension: string) =>
    Object.entries(files)
      .filter(([name]) => name.endsWith(extension))
      .map(([, text]) =>
        text
          .split('\n')
          .map((line) => line.replace(/[#!].*/, '').trim())
          .filter(Boolean),
      );
  const sections = linesOf('.dat')
    .map(([title]) => title)
    .filter((title) => !title.split(' ', 2).every(startsAsNumber));
  const polars = new Map<string, number[][]>();
  for (const [, title, type, , flow, , , ...rows] of linesOf('.txt')) {
    const section = title.slice(22).trim();
    if (!sections.includes(section)) throw new Error(`No section is named "${section}".`);
    const field = (start: number, length: number, decimals: number) =>
      Number(flow.slice(start, start + length)).toFixed(decimals);
    const name = `T${type[0]}_Re${field(24, 10, 2)}_M${field(8, 6, 2)}_N${field(52, 8, 1)}`;
    polars.set(
      `${section}: ${name}`,
      rows.map((row) => row.split(/ +/).map(Number)),
    );
  }
  return polars;
}
