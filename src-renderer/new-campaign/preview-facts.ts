import { uniqBy } from 'es-toolkit';
import { curvatureCounts } from '../../src-shared/airfoil/bending.ts';
import { measureShape } from '../../src-shared/airfoil/features.ts';
import {
  formatAxisValue,
  formatCount,
  formatOfChord,
  inSentence,
  withUnit,
} from '../../src-shared/format.ts';
import { formatMeasure, namesOf } from '../../src-shared/measures/measure.ts';
import type { Baseline, DesignSpace } from '../../src-shared/problem/design.ts';
import { shapeLimits } from '../../src-shared/problem/limits.ts';
import { describeObjective, direction } from '../../src-shared/problem/objective.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import type { Fact } from './Facts.tsx';
import { isBounded } from './preview-outlines.ts';

const SHOWN_FEATURES = ['thickness', 'camber'];

function reachOf({ features }: DesignSpace): Fact[] {
  return features
    .filter(({ name }) => SHOWN_FEATURES.includes(name))
    .map((axis) => [
      `${axis.label} within reach`,
      `${formatAxisValue({ ...axis, unit: '' }, axis.min)} to ${formatAxisValue(axis, axis.max)}`,
    ]);
}

/** Its thickness and camber, and whatever else the problem limits, by which to judge each limit. */
function baselineFacts({ constraints }: Problem, { section, surfaces }: Baseline): Fact[] {
  const features = measureShape(surfaces);
  const { thickness, thicknessPosition, camber, camberPosition } = features;
  const counts = curvatureCounts(section);
  const facts: Fact[] = [
    ['Thickness', `${formatOfChord(thickness, 2)} at ${formatOfChord(thicknessPosition, 0)}`],
    ['Camber', camber === 0 ? 'None' : `${formatOfChord(camber, 2)} at ${formatOfChord(camberPosition, 0)}`],
    ...shapeLimits(constraints).map(
      ({ label, measure }): Fact => [
        label,
        withUnit(formatMeasure(measure, measure.read({ surfaces, features })), measure.unit),
      ],
    ),
    ...namesOf(counts)
      .filter((name) => constraints[name])
      .map((name): Fact => [name, `${counts[name].upper} upper, ${counts[name].lower} lower`]),
  ];
  return uniqBy(facts, ([term]) => term).map(([term, value]) => [`Baseline ${inSentence(term)}`, value]);
}

export function previewFacts(problem: Problem, space: DesignSpace): Fact[] {
  const { variables, gridSize, baseline } = space;
  const size = gridSize === null ? 'continuous' : formatCount(gridSize, 'design');
  const symmetry = problem.shape.symmetric ? ', symmetric' : '';
  return [
    ['Objective', `${direction(problem) > 0 ? 'Maximize' : 'Minimize'} ${describeObjective(problem).symbol}`],
    ['Search space', `${formatCount(variables.length, 'variable')}, ${size}${symmetry}`],
    ...(isBounded(problem) ? reachOf(space) : []),
    ...(baseline ? baselineFacts(problem, baseline) : []),
  ];
}
