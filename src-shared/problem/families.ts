import { CST_FAMILY } from './cst-family.ts';
import type { Family, FamilyKind, ShapeSpec } from './family.ts';
import { constraintsOf } from './limits.ts';
import { NACA_FAMILY } from './naca-family.ts';
import type { Problem } from './schema.ts';

export const FAMILIES: Record<ShapeSpec['family'], FamilyKind> = { naca4: NACA_FAMILY, cst: CST_FAMILY };

export function familyOf(problem: Problem): Family {
  const { shape } = problem;
  const { build, freeForm } = FAMILIES[shape.family];
  return { ...build(shape, constraintsOf(problem)), freeForm, symmetric: shape.symmetric ?? false };
}
