import { mapValues } from 'es-toolkit';
import { type Coefficients, type Condition, isSolved, type PointResult } from '../../../src-shared/flow.ts';
import { formatNumber, withUnit } from '../../../src-shared/format.ts';
import { readNumber } from '../../../src-shared/formats/numbers.ts';

/** `usual` spans what sections show short of deep stall. */
export const FIELDS = {
  alpha: { symbol: 'α', unit: '°', usual: [-25, 30] },
  cl: { symbol: 'CL', unit: '', usual: [-2, 3.5] },
  cd: { symbol: 'CD', unit: '', usual: [0.002, 0.3] },
  cm: { symbol: 'CM', unit: '', usual: [-0.6, 0.3] },
} as const;
export type Field = keyof typeof FIELDS;
export type Measured = Pick<Coefficients, Field>;

/** A result as it stands in the form: text, so that half a number survives. */
export interface TypedResult {
  points: Partial<Record<Field, string>>[];
  failed: boolean;
  cause: string;
}

/** Far beyond what parts a tunnel from XFOIL, and short of a slipped decimal mark. */
const SURPRISE = { dragFactor: 3, alpha: 5, cl: 0.5, cm: 0.08 };

export function askedFields({ given }: Condition): Field[] {
  return [given === 'alpha' ? 'cl' : 'alpha', 'cd', 'cm'];
}

export function typedFrom(points: PointResult[]): TypedResult {
  const failure = points.find((point) => 'cause' in point);
  return {
    points: points.map((point) =>
      isSolved(point) ? mapValues(FIELDS, (_, field) => String(point[field])) : {},
    ),
    failed: failure !== undefined,
    cause: failure?.cause ?? '',
  };
}

function numberOf(text = ''): number | null {
  return readNumber(text.trim().replace(/°$/, ''));
}

export function faultOf(field: Field, text: string | undefined): string | null {
  const value = numberOf(text);
  if (value === null) return text?.trim() ? 'Not a number' : 'Needed';
  return field === 'cd' && value <= 0 ? 'Must be above 0' : null;
}

/** Null while a value is missing or unreadable. What the form does not ask for is kept from `before`. */
export function resultOf(
  typed: TypedResult,
  conditions: Condition[],
  before: PointResult[],
): PointResult[] | null {
  if (typed.failed) {
    return conditions.map(() => ({ status: 'failed', cause: typed.cause.trim() || 'Marked as failed.' }));
  }
  const points: PointResult[] = [];
  for (const [point, condition] of conditions.entries()) {
    const texts = typed.points[point] ?? {};
    const asked = askedFields(condition);
    if (asked.some((field) => faultOf(field, texts[field]))) return null;
    const kept =
      before[point] && isSolved(before[point]) ? before[point] : { [condition.given]: condition.value };
    const values = Object.fromEntries(asked.map((field) => [field, numberOf(texts[field])]));
    points.push({ ...({ ...kept, ...values } as Measured), status: 'confirmed' });
  }
  return points;
}

function isSurprising(field: Field, value: number, expected: number): boolean {
  if (field === 'cd') return Math.max(value / expected, expected / value) > SURPRISE.dragFactor;
  return Math.abs(value - expected) > SURPRISE[field];
}

/** Reasons to look at one point's values again. They never forbid: a measurement may surprise. */
export function doubtsAbout(measured: Measured, condition: Condition, expected: Measured | null): string[] {
  return askedFields(condition).flatMap((field) => {
    const { symbol, unit, usual } = FIELDS[field];
    const shown = (value: number, digits?: number): string => withUnit(formatNumber(value, digits), unit);
    const value = measured[field];
    const stated = `${symbol} ${shown(value)}`;
    if (field === 'cd' && value > 3)
      return `${stated} looks like drag counts. As a coefficient it is ${shown(value / 1e4)}.`;
    if (value < usual[0] || value > usual[1]) {
      return `${stated} is outside the usual ${shown(usual[0])} to ${shown(usual[1])}.`;
    }
    return expected && isSurprising(field, value, expected[field])
      ? `${stated} is far from the predicted ${shown(expected[field], 2)}.`
      : [];
  });
}
