const NUMBER = /^[+-]?(?:\d+(?:\.\d*|,\d+)?|[.,]\d+)(?:[ed][+-]?\d+)?$/i;

/** A finite number with no unit or grouping (`0,5`, `−1`, `1.0D-03`), or null. */
export function readNumber(text: string): number | null {
  const plain = text.trim().replace(/[−–]/g, '-');
  if (!NUMBER.test(plain)) return null;
  const value = Number(plain.replace(',', '.').replace(/d/i, 'e'));
  return Number.isFinite(value) ? value : null;
}

/** Rounds away the last digits, where binary fractions leave their noise. */
export function tidy(value: number, digits: number = 12): number {
  return Number(value.toPrecision(digits));
}

/** As `toFixed`, but never "-0.000". */
export function fixed(value: number, decimals: number): string {
  const text = value.toFixed(decimals);
  return Number(text) === 0 ? text.replace('-', '') : text;
}
