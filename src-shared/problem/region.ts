import { pick } from 'es-toolkit';
import { z } from 'zod';
import { UserError } from '../errors.ts';
import type { Axis, Design, DesignSpace } from './design.ts';

/** `only` narrows a stepped variable further, to a set of values. */
const boundsSchema = z.object({ min: z.number(), max: z.number(), only: z.array(z.number()).optional() });
export type Bounds = z.infer<typeof boundsSchema>;

/** Bounds by variable or feature name. An axis that is left out is free. */
export const regionSchema = z.record(z.string(), boundsSchema);
export type Region = z.infer<typeof regionSchema>;

const TOLERANCE = 1e-9;

export function allows({ min, max, only }: Bounds, value: number): boolean {
  if (value < min - TOLERANCE || value > max + TOLERANCE) return false;
  return only?.some((allowed) => Math.abs(allowed - value) <= TOLERANCE) ?? true;
}

/** Variables are tested first, because a feature costs a measurement of the shape. */
export function regionTest(space: DesignSpace, region: Region): (design: Design) => boolean {
  const bounded = ({ name }: Axis): boolean => Object.hasOwn(region, name);
  const variables = space.variables.filter(bounded);
  const features = space.features.filter(bounded);
  const holds = (axes: Axis[], values: Design): boolean =>
    axes.every(({ name }) => allows(region[name], values[name]));
  return (design) =>
    holds(variables, design) && (features.length === 0 || holds(features, space.measure(design)));
}

export function axisNamed(space: DesignSpace, name: string): Axis {
  const axes = [...space.variables, ...space.features];
  const axis = axes.find((candidate) => candidate.name === name);
  if (axis) return axis;
  throw new UserError(`This problem has no "${name}". It has ${axes.map((each) => each.name).join(', ')}.`);
}

export function checkRegion(space: DesignSpace, region: Region): void {
  for (const [name, { min, max }] of Object.entries(region)) {
    const axis = axisNamed(space, name);
    if (min > max) throw new UserError(`The region's ${axis.label} runs from ${min} down to ${max}.`);
  }
}

/** Without its bounds on axes that an earlier brief had. */
export function onAxesOf({ variables, features }: DesignSpace, region: Region): Region {
  return pick(
    region,
    [...variables, ...features].map(({ name }) => name),
  );
}
