import { mean, sum } from 'd3-array';
import { meanOver } from '../../../src-shared/band.ts';
import type { Estimate } from '../../../src-shared/campaign/forecast.ts';
import { OUTPUTS, type Output } from '../../../src-shared/measures/point.ts';
import { predictedMean, toModelled } from '../../../src-shared/measures/prediction.ts';
import { addScaled } from '../../../src-shared/numerics/vector.ts';
import { type DesignVector, rimGradient, rimOf } from '../design-vector.ts';
import type { Sample } from '../gp/gaussian-process.ts';
import { SIGNATURE } from '../prior-slopes.ts';
import { TUNING } from '../tuning.ts';
import type { EstimateGradient } from './model.ts';
import { type Group, predictedAt, priorAt, type Row } from './outputs.ts';
import type { TrainingData } from './training-data.ts';

/** Takes a group's designs and values to a Gaussian process of zero mean and about unit variance. */
export interface Transform {
  input(x: DesignVector): Float64Array;
  /** What a column is expected to be before the process is heard: its mean plus its sd times the process. */
  outcome(x: DesignVector, column: number): Estimate;
  inputGradients(x: DesignVector): Float64Array[];
  /** In new arrays. */
  outcomeGradient(x: DesignVector, column: number): EstimateGradient;
}

type Placed = Pick<TrainingData, 'space' | 'focus'>;

const LEAST_SD = 1e-4;
/** The deviation of a normal variable over its mean absolute value. */
const SD_PER_MISS = Math.sqrt(Math.PI / 2);

export function transformOf(data: Placed, group: Group, rows: Row[], onPrior: boolean): Transform {
  return onPrior && group.output
    ? residualOfPrior(data, group, group.output, rows)
    : standardize(data, group, rows);
}

export function inputCount({ points }: Group, variables: number, onPrior: boolean): number {
  return variables + (onPrior ? SIGNATURE.length * points.length : 0);
}

export function sampleOf({ columns }: Group, rows: Row[], { input, outcome }: Transform): Sample {
  const standardized = ({ x, values }: Row, column: number): number => {
    const { mean, sd } = outcome(x, column);
    return (values[column] - mean) / sd;
  };
  return {
    inputs: rows.map(({ x }) => input(x)),
    outputs: columns.map((_, column) => new Float64Array(rows.map((row) => standardized(row, column)))),
  };
}

/**
 * The scale follows the prior's estimate of its own error, but only so far: otherwise the search
 * would chase the very designs that the prior knows least about.
 */
function residualOfPrior(data: Placed, group: Group, output: Output, rows: Row[]): Transform {
  const { space, focus } = data;
  const { columns } = group;
  const { better = 0, spread, atStall } = OUTPUTS[output];
  const { ceiling, results, pessimism } = TUNING.prior;
  const most = space.dimensions < TUNING.manyVariables ? ceiling.fewVariables : ceiling.manyVariables;
  // Errors in a flow come together, so the drag's spread speaks for every output but those of the stall.
  const spreadAt = (x: DesignVector, column: number): number =>
    atStall ? 1 : Math.max(LEAST_SD, predictedAt(x, columns[column]).spread.logCd);
  const usual = columns.map((_, column) => spreadAt(focus, column));
  const doubtAt = (x: DesignVector, column: number): number => spreadAt(x, column) / usual[column];
  const levelling = (doubt: number): number => 1 / Math.sqrt(Math.sqrt(1 + (doubt / most) ** 4));
  // Many variables give a search many ways to where the prior errs on the hopeful side.
  const { spreads, halfAt } = TUNING.prior.caution;
  const caution = output === 'cd' && space.isAroundBaseline ? spreads : 0;
  const allowance = (sd: number): number => (caution * sd ** 2) / (sd + halfAt);
  const expected = (x: DesignVector, column: number): number =>
    priorAt(x, columns[column]).mean + allowance(spreadAt(x, column));
  const amplitudes = columns.map((column, at) => {
    const misses = sum(
      rows,
      ({ x, values }) => Math.abs(values[at] - priorAt(x, column).mean) / doubtAt(x, at),
    );
    const foretold = Math.min(Math.max(LEAST_SD, priorAt(focus, column).sd), spread / 5);
    return (SD_PER_MISS * misses + results * foretold) / (rows.length + results);
  });
  return {
    ...withSignatures(data, group),
    outcome(x, column) {
      const doubt = doubtAt(x, column);
      const levelled = doubt * levelling(doubt);
      const gloom = pessimism * better * amplitudes[column] * (doubt - levelled);
      return { mean: expected(x, column) - gloom, sd: amplitudes[column] * levelled };
    },
    outcomeGradient(x, column) {
      const { mean, logCdSpread } = x.slopes[columns[column].point][columns[column].sample];
      const [scale, passed] = [
        atStall ? 0 : amplitudes[column] / usual[column],
        levelling(doubtAt(x, column)) ** 5,
      ];
      const none = new Float64Array(space.dimensions);
      return {
        mean: addScaled(
          (mean[output] ?? none).slice(),
          caution * (1 - (halfAt / (spreadAt(x, column) + halfAt)) ** 2) -
            pessimism * better * scale * (1 - passed),
          logCdSpread,
        ),
        sd: addScaled(none, scale * passed, logCdSpread),
      };
    },
  };
}

/** The prior errs alike where it predicts alike, so its predictions join the variables as inputs. */
function withSignatures({ space, focus }: Placed, group: Group): Pick<Transform, 'input' | 'inputGradients'> {
  const { dimensions } = space;
  const stretch = Math.sqrt(dimensions / group.points.length);
  // A free form may have left its baseline far behind, so the kernel's plane pivots on the focus.
  const offsets = focus.coordinates.map((place) => (space.isAroundBaseline ? 0.5 - place : 0));
  return {
    input(x) {
      const input = new Float64Array(inputCount(group, dimensions, true));
      for (let axis = 0; axis < dimensions; axis++) input[axis] = x.coordinates[axis] + offsets[axis];
      let at = dimensions;
      for (const point of group.points) {
        for (const output of SIGNATURE) {
          const change =
            predictedMean(x.predictions[point], output) - predictedMean(focus.predictions[point], output);
          input[at++] = 0.5 + stretch * change;
        }
      }
      return input;
    },
    inputGradients: (x) => [
      ...space.metric.gradients,
      ...group.points.flatMap((point) =>
        SIGNATURE.map((output) =>
          x.unit.map(
            (_, axis) => stretch * meanOver(x.slopes[point], ({ mean }) => mean[output]?.[axis] ?? 0),
          ),
        ),
      ),
    ],
  };
}

function standardize({ space }: Placed, { output, columns }: Group, rows: Row[]): Transform {
  const measure = output && OUTPUTS[output];
  const typical = output ? toModelled(output, measure?.typical ?? 0) : 0;
  const usual = columns.map((_, column): Estimate => {
    const centre = mean(rows, ({ values }) => values[column]) ?? typical;
    const squares = sum(rows, ({ values }) => (values[column] - centre) ** 2);
    const sd = measure
      ? Math.sqrt((squares + (measure.spread / 2) ** 2) / (rows.length + 1))
      : Math.sqrt(squares / rows.length) || Math.abs(centre) / 10 || 1;
    return { mean: centre, sd };
  });
  const usualRim = mean(rows, ({ x }) => rimOf(x)) ?? 0;
  // Without this, a short campaign is spent visiting corners.
  const fall = measure?.better && !measure.linear ? measure.better * TUNING.rim.deviations : 0;
  return {
    input: (x) => x.coordinates,
    outcome(x, column) {
      const { mean, sd } = usual[column];
      return fall === 0 ? usual[column] : { mean: mean - fall * sd * (rimOf(x) - usualRim), sd };
    },
    inputGradients: () => space.metric.gradients,
    outcomeGradient(x, column) {
      const sd = new Float64Array(space.dimensions);
      return { mean: addScaled(sd.slice(), -fall * usual[column].sd, rimGradient(space, x)), sd };
    },
  };
}
