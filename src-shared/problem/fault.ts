import { inSentence } from '../format.ts';
import { measureInWords } from '../measures/measure.ts';
import { levelAt, levelCount } from './grid.ts';
import type { StatedLimit } from './limits.ts';
import { isBand } from './operating-points.ts';
import type { Band, Quantity } from './schema.ts';

export type Path = (string | number)[];

/** A contradiction in a problem, and the field to change. */
export interface Fault {
  path: Path;
  message: string;
}

const MOST_LEVELS = 10_000;

export function faultIf(broken: boolean, path: Path, message: string): Fault[] {
  return broken ? [{ path, message }] : [];
}

/** The least and the greatest value that a quantity takes. */
export function extentOf(quantity: Quantity | Band): { min: number; max: number } {
  if (isBand(quantity)) return { min: quantity.from, max: quantity.to };
  return typeof quantity === 'number' ? { min: quantity, max: quantity } : quantity;
}

export function limitFaults({ path, label, measure, limit }: StatedLimit, hasBaseline: boolean): Fault[] {
  const what = inSentence(label);
  const show = (value: number): string => measureInWords(measure, value);
  const { min, max } = limit;
  if (min === 'baseline' || max === 'baseline')
    return faultIf(
      !hasBaseline,
      path,
      `The ${what} limit is the baseline's own, but the shape has no baseline. Give one, or a number.`,
    );
  if (min === undefined || max === undefined) {
    return faultIf(min === max, path, `The ${what} limit has neither min nor max. Give one, or remove it.`);
  }
  return faultIf(
    min > max,
    path,
    `The ${what} limit's min (${show(min)}) is above its max (${show(max)}). Swap or widen them.`,
  );
}

export function stepFaults(quantity: Quantity | Band | undefined, path: Path): Fault[] {
  if (typeof quantity !== 'object' || isBand(quantity) || quantity.step === undefined) return [];
  const { min, max, step } = quantity;
  const count = levelCount(quantity);
  const last = levelAt(quantity, count - 1);
  const fault = (message: string): Fault[] => [
    { path: [...path, 'step'], message: `A step of ${step} ${message}` },
  ];
  if (count < 2)
    return fault(`is wider than the range ${min} to ${max}. Use a smaller step, or fix the value.`);
  if (count > MOST_LEVELS)
    return fault(`gives over ${MOST_LEVELS} values. Leave it out for a continuous variable.`);
  if (max - last > 1e-6 * step)
    return fault(`from ${min} never lands on ${max}. Change it, or set max to ${last}.`);
  return [];
}
