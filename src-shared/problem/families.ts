import { CST_FAMILY } from './cst-family.ts';
import type { Family, FamilyKind, ShapeSpec } from './family.ts';
import { NACA_FAMILY } from './naca-family.ts';

export const FAMILIES: Record<ShapeSpec['family'], FamilyKind> = { naca4: NACA_FAMILY, cst: CST_FAMILY };

export function familyOf(shape: ShapeSpec): Family {
  const { build, freeForm } = FAMILIES[shape.family];
  return { ...build(shape), freeForm };
}
