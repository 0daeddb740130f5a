import { mapValues } from 'es-toolkit';
import { type Condition, isSolved, type PointResult, type SolvedPoint } from '../../../src-shared/flow.ts';
import { type NumberReading, readTypedNumber } from '../../../src-shared/formats/typed-number.ts';
import { OUTPUTS, type Output } from '../../../src-shared/measures/point.ts';

/** One point's result as it stands in the form: text, so that half a number survives. */
export interface TypedPoint extends Partial<Record<Output, string>> {
  failed?: boolean;
  cause?: string;
}

export function typedFrom(point: PointResult): TypedPoint {
  if (point.status === 'unsolved') return {};
  return isSolved(point)
    ? mapValues(OUTPUTS, (_, field) => String(point[field] ?? ''))
    : { failed: true, cause: point.cause };
}

function readField(field: Output, text = ''): NumberReading {
  const { unit, range } = OUTPUTS[field];
  return readTypedNumber(text, { unit, ...range });
}

export function faultOf(field: Output, text: string | undefined): string | null {
  if (!text?.trim()) return 'Needed';
  const { value, brief = null } = readField(field, text);
  return field === 'cd' && value !== undefined && value <= 0 ? 'Must be above 0' : brief;
}

/** Null while a value is missing or unreadable. What the form does not ask for is kept from `before`. */
export function resultOf(
  typed: TypedPoint,
  condition: Condition,
  asked: Output[],
  before?: PointResult,
): PointResult | null {
  if (typed.failed) return { status: 'failed', cause: typed.cause?.trim() || 'Marked as failed.' };
  if (asked.some((field) => faultOf(field, typed[field]))) return null;
  const kept = before && isSolved(before) ? before : { [condition.given]: condition.value };
  const values = Object.fromEntries(asked.map((field) => [field, readField(field, typed[field]).value]));
  return { ...kept, ...values, status: 'confirmed' } as SolvedPoint;
}
