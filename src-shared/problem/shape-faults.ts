import { measureShape } from '../airfoil/features.ts';
import { surfacesOf } from '../airfoil/surfaces.ts';
import { messageOf } from '../errors.ts';
import { formatFixed, inSentence, withUnit } from '../format.ts';
import { measureInWords } from '../measures/measure.ts';
import { SHAPE_MEASURES, type ShapeMeasure } from '../measures/shape.ts';
import { FAMILIES, familyOf } from './families.ts';
import { baselineSection, type Family, type ShapeSpec } from './family.ts';
import { type Fault, faultIf, limitFaults, stepFaults } from './fault.ts';
import { geometricLimits } from './geometric-limits.ts';
import { type Constraints, constraintsOf, type Interval, type StatedLimit, shapeLimits } from './limits.ts';
import { repairerOf } from './repair.ts';
import type { Problem } from './schema.ts';

const CHORD_TOLERANCE = 0.03;

function baselineFaults({ baseline }: ShapeSpec): Fault[] {
  if (baseline === undefined) return [];
  const path = ['shape', 'baseline'];
  try {
    const { section } = baselineSection(baseline);
    const ends = [section[0][0], section[section.length - 1][0], 1 + Math.min(...section.map(([x]) => x))];
    const upright =
      ends.every((x) => Math.abs(x - 1) < CHORD_TOLERANCE) &&
      measureShape(surfacesOf(section)).thickness > 1e-3;
    const message =
      'The baseline must run from x = 1 over the upper surface to x = 0 and back. Give it as a coordinate file, which is put in that form.';
    return faultIf(!upright, path, message);
  } catch (error) {
    return [{ path, message: messageOf(error) }];
  }
}

/** A search over a continuous shape cannot land in a narrower band. */
function bandFaults({
  path,
  label,
  measure,
  limit: { min, max },
}: StatedLimit<ShapeMeasure, Interval>): Fault[] {
  const narrowest = (2 * measure.tolerance) / (measure.factor ?? 1);
  return faultIf(
    min !== undefined && max !== undefined && min <= max && max - min < narrowest - 1e-12,
    path,
    `The ${inSentence(label)} limit leaves no room to search. Put min and max at least ${measureInWords(measure, narrowest)} apart.`,
  );
}

function stationFaults({ thickness, thicknessAt = [] }: Constraints): Fault[] {
  return thicknessAt.flatMap(({ x, min = 0 }, index) => {
    const path = ['constraints', 'thicknessAt', index, 'min'];
    const twin = thicknessAt.find((other, i) => i !== index && other.x === x && min > (other.max ?? 1));
    const ceiling = Math.min(thickness?.max ?? 1, twin?.max ?? 1);
    const message = `A thickness of ${measureInWords(SHAPE_MEASURES.thickness, min)} at this station is above another limit's max of ${measureInWords(SHAPE_MEASURES.thickness, ceiling)}. Relax one of them.`;
    return faultIf(min > ceiling, path, message);
  });
}

/** What can be seen without building a shape. */
export function shapeFaults(problem: Problem): Fault[] {
  const { shape } = problem;
  const { freeForm, quantities } = FAMILIES[shape.family];
  const given = Object.entries(quantities(shape));
  const continuous = freeForm || given.some(([, quantity]) => typeof quantity === 'object' && !quantity.step);
  const faults = [
    ...baselineFaults(shape),
    ...given.flatMap(([name, quantity]) => stepFaults(quantity, ['shape', name])),
    ...shapeLimits(problem.constraints).flatMap((limit) => limitFaults(limit, shape.baseline !== undefined)),
  ];
  if (faults.length > 0) return faults;
  const constraints = constraintsOf(problem);
  return [...(continuous ? shapeLimits(constraints).flatMap(bandFaults) : []), ...stationFaults(constraints)];
}

function canMeet(family: Family, constraints: Constraints): boolean {
  return repairerOf(family, geometricLimits(constraints, family)) !== null;
}

/** The limits that no shape within the bounds meets: each alone, and then all together. */
export function reachFaults(problem: Problem): Fault[] {
  const [{ shape }, constraints] = [problem, constraintsOf(problem)];
  const family = familyOf(shape);
  if (canMeet(family, constraints)) return [];
  const cure = family.freeForm
    ? "raise the shape's freedom, or start from a closer baseline"
    : "widen the shape's ranges";
  const stated = shapeLimits(constraints);
  const alone = stated.flatMap(({ path, label, limit }) => {
    const loose = { [path[1]]: path.length > 2 ? [limit] : limit, buildable: false };
    const [{ value, unit }] = geometricLimits(loose, family).margins(family.home);
    const reference = shape.baseline ? 'the shape closest to the baseline' : 'the middle shape';
    const message = `No shape within the bounds meets the ${inSentence(label)} limit; ${reference} has ${withUnit(formatFixed(value, 2), unit)}. Relax the limit, or ${cure}.`;
    return faultIf(!canMeet(family, loose), path, message);
  });
  if (alone.length > 0) return alone;

  const names = stated.map(({ label }) => inSentence(label)).join(', ');
  const message = canMeet(family, { ...constraints, buildable: false })
    ? `Only shapes that are wavier or sharper than the baseline meet the limits on ${names}. Relax them, or turn buildable off.`
    : `No shape within the bounds meets the limits on ${names} together. Relax one, or ${cure}.`;
  return [{ path: ['constraints'], message }];
}
