import { isEqual } from 'es-toolkit';
import { commandOf, evaluatorName, originOfResults } from './evaluators.ts';
import { FAMILIES } from './families.ts';
import { baselineSection, type ShapeSpec } from './family.ts';
import { type Fault, faultIf } from './fault.ts';
import type { Problem } from './schema.ts';

/** The fields that decide which outline a design's numbers stand for. */
const OUTLINE = {
  family: 'The shape family',
  order: 'The order',
  symmetric: 'The symmetry',
  trailingEdgeGap: 'The trailing-edge gap',
};

function outlineFaults(before: ShapeSpec, after: ShapeSpec): Fault[] {
  const [was, is] = [before, after].map(
    (shape): Record<string, unknown> => ({
      ...shape,
      symmetric: shape.symmetric ?? false,
    }),
  );
  return Object.entries(OUTLINE).flatMap(([field, label]) =>
    faultIf(
      was[field] !== is[field],
      ['shape', field],
      `${label} cannot change, as the designs so far would become other shapes.`,
    ),
  );
}

function fixingFaults(before: ShapeSpec, after: ShapeSpec): Fault[] {
  const was = FAMILIES[before.family].quantities(before);
  return Object.entries(FAMILIES[after.family].quantities(after)).flatMap(([name, quantity]) =>
    faultIf(
      typeof quantity === 'number' && quantity !== was[name],
      ['shape', name],
      `${name} cannot be fixed at ${quantity}, as the designs so far have other values. Give it a range, or lock it in a review.`,
    ),
  );
}

/** What makes `after` another job than `before`, so that one campaign cannot hold both. */
export function otherJobFaults(before: Problem, after: Problem): Fault[] {
  const [was, is] = [before, after].map((problem) => ({
    baseline: problem.shape.baseline && baselineSection(problem.shape.baseline).section,
    evaluator: [evaluatorName(problem), originOfResults(problem)],
  }));
  const ofOutline = outlineFaults(before.shape, after.shape);
  return [
    ...(ofOutline.length > 0 ? ofOutline.slice(0, 1) : fixingFaults(before.shape, after.shape)),
    ...faultIf(
      !isEqual(was.baseline, is.baseline),
      ['shape', 'baseline'],
      'The baseline cannot change, as the designs so far are built on it or judged against it.',
    ),
    ...faultIf(
      !isEqual(was.evaluator, is.evaluator),
      ['evaluator'],
      `The evaluator has to stay ${JSON.stringify(commandOf(before)?.command ?? before.evaluator)}, as another one's results cannot be compared with those so far.`,
    ),
  ];
}
