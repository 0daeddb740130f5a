import type { Axis, Design } from '../problem/design.ts';
import { type Problem, QUANTITIES } from '../problem/schema.ts';
import { designSpace } from '../problem/space.ts';
import { tidy } from './numbers.ts';

const FEATURE_DIGITS = 6;

/** A column that says which section a row is about. */
export interface SectionColumn extends Omit<Axis, 'kind' | 'label'> {
  heading: string;
}

/** The NACA digits, fixed ones too, or a free-form shape's features, as its weights mean nothing elsewhere. */
export function sectionColumns(problem: Problem): SectionColumn[] {
  const { features, variables } = designSpace(problem);
  if (features.length > 0) {
    return features.map((axis) => ({ ...axis, heading: `${axis.name} (${axis.unit.replace('°', 'deg')})` }));
  }
  return (['m', 'p', 't'] as const).map((digit) => ({
    ...(variables.find(({ name }) => name === digit) ?? {
      name: digit,
      unit: '',
      ...QUANTITIES[digit],
      step: 1,
    }),
    heading: digit,
  }));
}

/** By name: every variable, feature and fixed digit of a design. */
export function sectionValues(problem: Problem, design: Design): Record<string, number> {
  const { features, measure } = designSpace(problem);
  const measured = measure(design);
  return {
    ...Object.fromEntries(Object.entries(problem.shape).filter(([, value]) => typeof value === 'number')),
    ...Object.fromEntries(features.map(({ name }) => [name, tidy(measured[name], FEATURE_DIGITS)])),
    ...design,
  } as Record<string, number>;
}
