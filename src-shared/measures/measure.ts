import { axisTitle, formatFixed, formatNumber, withUnit } from '../format.ts';

/** What every measure says of itself. Objectives, limits, the form, tables and prompts derive from this. */
export interface Measure {
  /** In a designer's words. */
  label: string;
  /** For a heading, or a line of figures. */
  symbol: string;
  unit: string;
  /** From its number in a file or a result to `unit`, where they differ. */
  factor?: number;
  /** In `unit`. */
  decimals: number;
  /** All that it can be, as a file writes it. */
  range: { min: number; max: number };
  /** In `unit`. A miss is judged against the bound, or against this for a bound that is nearer to zero. */
  leastScale: number;
  /** In `unit`: how near counts as equal to an exact limit. A share of `leastScale` unless given. */
  tolerance?: number;
  /** 1 where more is always better and -1 where less is. Without it, either may be an objective. */
  better?: 1 | -1;
  /** The form offers a limit on it before it is asked to. */
  usual?: boolean;
}

/** With fixed decimals and no unit, for a table. */
export function formatMeasure({ factor = 1, decimals }: Measure, value: number | null | undefined): string {
  return formatFixed(typeof value === 'number' ? factor * value : null, decimals);
}

/** With its unit and no trailing zeros, such as "9.5 % c". */
export function measureInWords({ factor = 1, unit }: Measure, value: number, digits?: number): string {
  return withUnit(formatNumber(factor * value, digits), unit);
}

/** Such as "CD 0.0085" or "α 4°". */
export function statedValue(measure: Measure, value: number, digits?: number): string {
  return `${measure.symbol} ${measureInWords(measure, value, digits)}`;
}

/** Such as "α (°)". */
export function headingOf({ symbol, unit }: Measure): string {
  return axisTitle({ label: symbol, unit });
}

export function namesOf<Name extends string>(table: Record<Name, unknown>): Name[] {
  return Object.keys(table) as Name[];
}

/** A field for each name, such as those of a schema. */
export function fieldsFor<Name extends string, Field>(
  names: readonly Name[],
  fieldOf: (name: Name) => Field,
): Record<Name, Field> {
  return Object.fromEntries(names.map((name) => [name, fieldOf(name)])) as Record<Name, Field>;
}
