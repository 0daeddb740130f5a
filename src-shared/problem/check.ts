import { evaluatorFaults } from './evaluator-faults.ts';
import { FAMILIES } from './families.ts';
import { type Fault, faultIf } from './fault.ts';
import { isBand } from './operating-points.ts';
import { pointFaults } from './point-faults.ts';
import { reachFaults } from './reach-faults.ts';
import type { Problem } from './schema.ts';
import { shapeFaults } from './shape-faults.ts';

function hasVariables({ shape, points }: Problem): boolean {
  const { freeForm, quantities } = FAMILIES[shape.family];
  const stated = [
    ...Object.values(quantities(shape)),
    ...points.flatMap(({ alpha, cl, flap }) => [alpha, cl, flap]),
  ];
  return freeForm || stated.some((quantity) => typeof quantity === 'object' && !isBand(quantity));
}

/** The contradictions in a problem whose fields are each valid. `designSpace` needs one that has none. */
export function problemFaults(problem: Problem): Fault[] {
  const ofShape = shapeFaults(problem);
  return [
    ...(ofShape.length > 0 ? ofShape : reachFaults(problem)),
    ...pointFaults(problem),
    ...evaluatorFaults(problem),
    ...faultIf(
      !hasVariables(problem),
      ['shape'],
      'Every value is fixed, so there is nothing to search. Give one a range, with a min and a max.',
    ),
  ];
}
