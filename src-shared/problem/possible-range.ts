import type { Axis } from './design.ts';
import { QUANTITIES } from './schema.ts';

/** How far past its bounds a CST weight may lie, in spans of those bounds. */
const WEIGHT_SPANS = 5;

/** What a variable can be in a result from elsewhere, where the problem's bounds did not hold. */
export function possibleRange({ name, min, max }: Axis): { min: number; max: number } {
  const quantity = name.replace(/\d+$/, '');
  if (Object.hasOwn(QUANTITIES, quantity)) return QUANTITIES[quantity as keyof typeof QUANTITIES];
  return { min: min - WEIGHT_SPANS * (max - min), max: max + WEIGHT_SPANS * (max - min) };
}
