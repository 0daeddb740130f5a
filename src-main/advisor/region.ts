import { clamp } from 'es-toolkit';
import { z } from 'zod';
import { levelsOf } from '../../src-shared/problem/grid.ts';
import { allows, axisNamed, type Bounds, onAxesOf, type Region } from '../../src-shared/problem/region.ts';
import { ReplyFault } from './question.ts';
import { describeRange, inRange, type Parameter, showValue, type Vocabulary } from './vocabulary.ts';

type BoundsReply = number[] | { min: number; max: number };
type RegionReply = Record<string, BoundsReply>;

export const REGION_FORM =
  'A region gives, for every parameter, the list of allowed values where its values are listed, and min and max otherwise. To leave a parameter free, give all of its values or its whole range.';

/** A property for each parameter, because structured output turns `z.record` into an empty object. */
export function regionReplySchema({ parameters }: Vocabulary): z.ZodType<RegionReply> {
  const range = (): z.ZodType<BoundsReply> => z.object({ min: z.number(), max: z.number() });
  return z.object(
    Object.fromEntries(
      parameters.map(({ name, choices }) => [name, choices ? z.array(z.number()) : range()]),
    ),
  );
}

/** Checks the model's region, and leaves out the parameters that it does not narrow. */
export function readRegion({ parameters }: Vocabulary, reply: RegionReply): Region {
  return Object.fromEntries(
    parameters.flatMap((parameter) => {
      const given = reply[parameter.name];
      const bounds = Array.isArray(given) ? readChoices(parameter, given) : readRange(parameter, given);
      return bounds ? [[parameter.axis.name, bounds]] : [];
    }),
  );
}

function regionFault(parameter: Parameter, fault: string): ReplyFault {
  return new ReplyFault(`the region ${fault} for ${parameter.name}, which is ${describeRange(parameter)}`);
}

function readChoices(parameter: Parameter, given: number[]): Bounds | null {
  const levels = levelsOf(parameter.axis);
  const among = (values: number[], value: number): boolean =>
    allows({ min: value, max: value, only: values }, value);
  const stray = given.find((value) => !among(levels, value));
  if (stray !== undefined) throw regionFault(parameter, `has the impossible value ${stray}`);
  const only = levels.filter((level) => among(given, level));
  if (only.length === 0) throw regionFault(parameter, 'allows no value');
  if (only.length === levels.length) return null;
  const bounds = { min: only[0], max: only[only.length - 1] };
  const gapless = levels.filter((level) => allows(bounds, level)).length === only.length;
  return gapless ? bounds : { ...bounds, only };
}

function readRange(parameter: Parameter, { min, max }: Bounds): Bounds | null {
  const { axis } = parameter;
  if (!inRange(axis, min) || !inRange(axis, max)) {
    throw regionFault(parameter, `is out of range at ${min} to ${max}`);
  }
  const within = (value: number): number =>
    axis.kind === 'feature' ? value : clamp(value, axis.min, axis.max);
  const bounds = { min: within(min), max: within(max) };
  const holdsDesigns = axis.step ? levelsOf(axis).some((level) => allows(bounds, level)) : min < max;
  if (!holdsDesigns) throw regionFault(parameter, `is empty from ${min} to ${max}`);
  const shown = (value: number): number => Number(showValue(axis, value));
  return shown(min) <= shown(axis.min) && shown(max) >= shown(axis.max) ? null : bounds;
}

export function describeRegion({ informed, parameters, space }: Vocabulary, region: Region): string {
  const lines = Object.entries(onAxesOf(space, region)).flatMap(([name, bounds]) => {
    // An expert can also bound an axis that the model does not reason in.
    const known = parameters.find(({ axis }) => axis.name === name)?.name;
    if (!known && !informed) return [];
    const axis = axisNamed(space, name);
    const values = bounds.only
      ? `one of ${bounds.only.filter((value) => allows(bounds, value)).join(', ')}`
      : `${showValue(axis, bounds.min)} to ${showValue(axis, bounds.max)}`;
    return `${known ?? `${axis.label} (${axis.unit || name})`}: ${values}`;
  });
  return lines.join('\n') || 'Every parameter is free.';
}
