import { extent } from 'd3-array';
import { type ScaleLinear, scaleLinear } from 'd3-scale';
import type { Observation } from '../../../src-shared/campaign/observation.ts';
import { axisDecimals, axisTitle, formatFixed, formatObjective } from '../../../src-shared/format.ts';
import { describeObjective } from '../../../src-shared/problem/objective.ts';
import type { Problem } from '../../../src-shared/problem/schema.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';
import { valueOn } from '../../open-campaign/derived.ts';

export interface Dimension {
  title: string;
  /** By observation; NaN where there is none. */
  values: Float64Array;
  /** To a share of the axis, from 0 at its foot to 1 at its head. */
  scale: ScaleLinear<number, number>;
  format(value: number): string;
}

/** An end that has not been moved is infinite, so that it lets later designs through. */
export type Brush = [low: number, high: number];

export function dimensionsOf(problem: Problem, observations: Observation[]): Dimension[] {
  const space = designSpace(problem);
  const dimension = (
    title: string,
    read: (each: Observation) => number,
    format: Dimension['format'],
  ): Dimension => {
    const values = Float64Array.from(observations, read);
    const [low = 0, high = 1] = extent(values);
    return { title, values, format, scale: scaleLinear([low, high], [0, 1]) };
  };
  return [
    dimension(
      'Design',
      ({ index }) => index + 1,
      (number) => `#${Math.round(number)}`,
    ),
    ...space.designerAxes.map((axis) =>
      dimension(
        axisTitle({ ...axis, unit: axis.unit.replace(' ', '\u00a0') }),
        ({ design }) => valueOn(space, design, axis.name),
        (value) => formatFixed(value, axisDecimals(axis)),
      ),
    ),
    dimension(
      describeObjective(problem).symbol,
      ({ outcome }) => outcome.objective ?? Number.NaN,
      formatObjective,
    ),
  ];
}

export function isBrushed(
  dimensions: Dimension[],
  brushes: Record<number, Brush | undefined>,
  index: number,
): boolean {
  return dimensions.every(({ values }, place) => {
    const brush = brushes[place];
    return !brush || (values[index] >= brush[0] && values[index] <= brush[1]);
  });
}
