import { measureShape } from '../airfoil/features.ts';
import { surfacesOf } from '../airfoil/surfaces.ts';
import { messageOf } from '../errors.ts';
import { inSentence } from '../format.ts';
import { measureInWords } from '../measures/measure.ts';
import { SHAPE_MEASURES, type ShapeMeasure } from '../measures/shape.ts';
import { FAMILIES } from './families.ts';
import { baselineSection, type ShapeSpec } from './family.ts';
import { type Fault, faultIf, limitFaults, stepFaults } from './fault.ts';
import { type Constraints, constraintsOf, type Interval, type StatedLimit, shapeLimits } from './limits.ts';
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
    ...faultIf(
      shape.symmetric === true && (quantities(shape).m ?? 0) !== 0,
      ['shape', 'm'],
      'A symmetric section has no camber. Set m to 0.',
    ),
    ...given.flatMap(([name, quantity]) => stepFaults(quantity, ['shape', name])),
    ...shapeLimits(problem.constraints).flatMap((limit) => limitFaults(limit, shape.baseline !== undefined)),
  ];
  if (faults.length > 0) return faults;
  const constraints = constraintsOf(problem);
  return [...(continuous ? shapeLimits(constraints).flatMap(bandFaults) : []), ...stationFaults(constraints)];
}
