import { InvalidArgumentError } from 'commander';
import { messageOf } from '../../src-shared/errors.ts';
import { readNumberList, requireNumber } from '../../src-shared/formats/number-list.ts';
import type { NumberKind } from '../../src-shared/formats/typed-number.ts';

/** Commander names the option in a fault of its own kind. */
function asOption<Value>(read: (text: string) => Value): (text: string) => Value {
  return (text) => {
    try {
      return read(text);
    } catch (error) {
      throw new InvalidArgumentError(messageOf(error));
    }
  };
}

export function numberOf(kind: NumberKind): (text: string) => number {
  return asOption((text) => requireNumber(text, kind));
}

export function count(text: string): number {
  const value = numberOf({ min: 0, whole: true })(text);
  if (Number.isSafeInteger(value) && value >= 0) return value;
  throw new InvalidArgumentError('Expected a whole number, 0 or more.');
}

/** About what a timer can count. */
const MOST_SECONDS = 2e6;

export function seconds(text: string): number {
  const value = numberOf({ unit: 's', min: 0 })(text);
  if (value > 0 && value <= MOST_SECONDS) return value;
  throw new InvalidArgumentError(`Expected a number of seconds, above 0 and at most ${MOST_SECONDS}.`);
}

export function listOf(kind: NumberKind): (text: string) => number[] {
  return asOption((text) => readNumberList(text, kind));
}

export const numberList = listOf({});

/** `analyze` takes a list here, so `7,9` must not pass for 7.9. */
export function oneForTheSet(text: string): number {
  const [value, ...more] = numberList(text);
  if (more.length === 0) return value;
  throw new InvalidArgumentError(
    "A set has one value, since a wing's analysis tells polars apart by Re alone.",
  );
}

/** `#7` or `7` as people count, `best` or `baseline`. */
export function designChoice(text: string): number | 'best' | 'baseline' {
  if (text === 'best' || text === 'baseline') return text;
  if (!/^#?[1-9]\d{0,8}$/.test(text))
    throw new InvalidArgumentError("Expected a design's number, best or baseline.");
  return Number(text.replace('#', '')) - 1;
}
export type DesignChoice = ReturnType<typeof designChoice>;
