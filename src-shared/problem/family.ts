import type { ShapeFeatures } from '../airfoil/features.ts';
import { nacaByName } from '../airfoil/naca.ts';
import type { NamedSection, Section, Surfaces } from '../airfoil/section.ts';
import type { Box } from '../numerics/qp.ts';
import { diagonal } from '../numerics/vector.ts';
import type { Axis, DesignSpace } from './design.ts';
import type { Constraints } from './limits.ts';
import type { Band, Problem, Quantity } from './schema.ts';

export type ShapeSpec = Problem['shape'];

/** A family's variables in order: the form that the geometry works on. */
export type Values = Float64Array;

/** A way to turn numbers into a shape. */
export interface Family {
  variables: Axis[];
  /** The values closest to the baseline, or the middle of the bounds with none. */
  home: Values;
  /** Whether the variables are mere weights, in which heights are linear. They need features, and can go wavy. */
  freeForm: boolean;
  symmetric: boolean;
  /** Whether the problem sets the bounds. Otherwise they are as wide as is of use. */
  confined: boolean;
  /** The Hessian of what a change of shape costs, by which variables move together to change a feature. */
  stiffness: Float64Array;
  section(values: Values): Section;
  surfaces(values: Values, into?: Surfaces): Surfaces;
  heightsAt(stations: Float64Array): (values: Values, into: Surfaces) => Surfaces;
  measures(values: Values, surfaces: Surfaces): ShapeFeatures;
  label(values: Values): string;
}

/** What a family says of itself before any shape is built. Code asks this, and never compares names. */
export interface FamilyKind<Spec extends ShapeSpec = ShapeSpec> {
  label: string;
  freeForm: Family['freeForm'];
  /** The values that a problem fixes or gives a range, by name. */
  quantities(spec: Spec): Record<string, Quantity>;
  /** For prompts. */
  explain(spec: Spec): string;
  /** For reports. */
  summarize(spec: Spec, space: DesignSpace): string;
  /** How closely it can follow the baseline, in fractions of the chord, where it is fitted to one. */
  fit?(spec: Spec): { name: string; maxError: number; rmsError: number };
  build(spec: Spec, constraints: Constraints): Omit<Family, 'freeForm' | 'symmetric'>;
}

export function describeQuantity(quantity: Quantity | Band): string {
  if (typeof quantity === 'object' && 'from' in quantity)
    return `over the band from ${quantity.from} to ${quantity.to}`;
  return typeof quantity === 'number'
    ? `fixed at ${quantity}`
    : `free from ${quantity.min} to ${quantity.max}`;
}

/** Each variable moves alone, in proportion to its range. */
export function uncoupled(variables: Axis[]): Float64Array {
  return diagonal(variables.map(({ min, max }) => (max - min) ** -2));
}

export function boxOf(variables: Axis[]): Box {
  return {
    low: Float64Array.from(variables, ({ min }) => min),
    high: Float64Array.from(variables, ({ max }) => max),
  };
}

export function baselineSection(baseline: NonNullable<ShapeSpec['baseline']>): NamedSection {
  return typeof baseline === 'string' ? nacaByName(baseline) : baseline;
}

/** The variable that a quantity stands for, or none when it is fixed or absent. */
export function variablesOf(
  quantity: Quantity | undefined,
  names: Pick<Axis, 'name' | 'label' | 'unit'>,
): Axis[] {
  return typeof quantity === 'object' ? [{ kind: 'variable', ...names, ...quantity }] : [];
}
