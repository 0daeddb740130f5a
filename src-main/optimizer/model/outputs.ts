import { range } from 'd3-array';
import { upperFirst } from 'es-toolkit';
import { samplesIn, samplesOf } from '../../../src-shared/band.ts';
import type { Estimate } from '../../../src-shared/campaign/forecast.ts';
import type { Knowledge } from '../../../src-shared/campaign/observation.ts';
import { strategyOf } from '../../../src-shared/campaign/strategy.ts';
import { namesOf } from '../../../src-shared/measures/measure.ts';
import { OUTPUTS, type Output } from '../../../src-shared/measures/point.ts';
import {
  type Prediction,
  predictedMean,
  predictedSd,
  toModelled,
} from '../../../src-shared/measures/prediction.ts';
import { outputsRead } from '../../../src-shared/problem/needs.ts';
import { operatingPoints } from '../../../src-shared/problem/operating-points.ts';
import type { DesignVector } from '../design-vector.ts';
import { samplesPredicted } from '../prior-slopes.ts';
import type { Solved } from './training-data.ts';

/** One number that is modelled: an output at a sample of an operating point, or for null the objective itself. */
export interface Column {
  output: Output | null;
  point: number;
  /** The stall is the same at every sample, so only the first has its columns. */
  sample: number;
}

/** The columns of one output, which share a kernel. */
export interface Group {
  /** Its name in a `Fit`. */
  key: string;
  output: Output | null;
  columns: Column[];
  /** The operating points that those lie at. */
  points: number[];
}

/** A design with a value for each of some columns, as it is modelled. */
export interface Row {
  x: DesignVector;
  values: number[];
}

/**
 * A composite model has the outputs that the objective is made of, since each is simpler than the whole
 * (Astudillo and Frazier, 2019). A plain one has the objective itself, first. Both have what the limits read.
 */
export function groupsOf({ problem, method }: Knowledge): Group[] {
  const composite = strategyOf(method).model === 'composite';
  const read = problem.points.map((_, point) => outputsRead(problem, point, composite));
  const { conditions, neutral } = operatingPoints(problem);
  const samples = conditions(neutral).map((condition) => samplesOf(condition).length);
  const groups = namesOf(OUTPUTS).flatMap((output) => {
    const points = range(read.length).filter((point) => read[point].includes(output));
    const key = OUTPUTS[output].logarithmic ? `log${upperFirst(output)}` : output;
    const columns = points.flatMap((point) =>
      range(OUTPUTS[output].atStall ? 1 : samples[point]).map((sample) => ({ output, point, sample })),
    );
    return points.length > 0 ? { key, output, columns, points } : [];
  });
  const objective = {
    key: 'objective',
    output: null,
    columns: [{ output: null, point: 0, sample: 0 }],
    points: [],
  };
  // The outputs with an optimum carry most of the doubt, so they lead.
  groups.sort((first, second) => Number(isLinear(first.output)) - Number(isLinear(second.output)));
  return composite ? groups : [objective, ...groups];
}

export function isLinear(output: Output): boolean {
  return OUTPUTS[output].linear ?? false;
}

export function hasValuesOf({ output }: Group, { isUnchecked }: Solved): boolean {
  return !(isUnchecked && output && OUTPUTS[output].atStall);
}

export function rowsOf(group: Group, results: Solved[]): Row[] {
  const { columns } = group;
  return results
    .filter((result) => hasValuesOf(group, result))
    .map(({ x, points, objective }) => ({
      x,
      values: columns.map(({ output, point, sample }) =>
        output ? toModelled(output, Number(samplesIn(points[point])[sample][output])) : objective,
      ),
    }));
}

/** The prior's word on a column. The mean is NaN where it has none. */
export function priorAt(x: DesignVector, column: Column): Estimate {
  const { output } = column;
  if (!output) return { mean: Number.NaN, sd: Number.NaN };
  const prediction = predictedAt(x, column);
  return { mean: predictedMean(prediction, output), sd: predictedSd(prediction, output) };
}

export function predictedAt(x: DesignVector, { point, sample }: Column): Prediction {
  return samplesPredicted(x.predictions[point])[sample];
}
