import { mapValues } from 'es-toolkit';
import { COEFFICIENTS, type Coefficient } from '../../../src-shared/campaign/gate.ts';
import { type Condition, isSolved, type PointResult, type SolvedPoint } from '../../../src-shared/flow.ts';
import { type NumberReading, readTypedNumber } from '../../../src-shared/formats/typed-number.ts';

/** One point's result as it stands in the form: text, so that half a number survives. */
export interface TypedPoint extends Partial<Record<Coefficient, string>> {
  failed?: boolean;
  cause?: string;
}

export function askedFields({ given }: Condition): Coefficient[] {
  return [given === 'alpha' ? 'cl' : 'alpha', 'cd', 'cm'];
}

export function typedFrom(point: PointResult): TypedPoint {
  return isSolved(point)
    ? mapValues(COEFFICIENTS, (_, field) => String(point[field]))
    : { failed: true, cause: point.cause };
}

function readField(field: Coefficient, text = ''): NumberReading {
  const { unit, possible } = COEFFICIENTS[field];
  return readTypedNumber(text, { unit, min: possible[0], max: possible[1] });
}

export function faultOf(field: Coefficient, text: string | undefined): string | null {
  if (!text?.trim()) return 'Needed';
  const { value, brief = null } = readField(field, text);
  return field === 'cd' && value !== undefined && value <= 0 ? 'Must be above 0' : brief;
}

/** Null while a value is missing or unreadable. What the form does not ask for is kept from `before`. */
export function resultOf(typed: TypedPoint, condition: Condition, before?: PointResult): PointResult | null {
  if (typed.failed) return { status: 'failed', cause: typed.cause?.trim() || 'Marked as failed.' };
  const asked = askedFields(condition);
  if (asked.some((field) => faultOf(field, typed[field]))) return null;
  const kept = before && isSolved(before) ? before : { [condition.given]: condition.value };
  const values = Object.fromEntries(asked.map((field) => [field, readField(field, typed[field]).value]));
  return { ...kept, ...values, status: 'confirmed' } as SolvedPoint;
}
