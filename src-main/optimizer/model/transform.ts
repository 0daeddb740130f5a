import { mean, sum } from 'd3-array';
import type { Estimate } from '../../../src-shared/campaign/forecast.ts';
import { OUTPUTS, type OutputMeasure } from '../../../src-shared/measures/point.ts';
import { toModelled } from '../../../src-shared/measures/prediction.ts';
import { type DesignVector, rimOf } from '../design-vector.ts';
import type { Sample } from '../gp/gaussian-process.ts';
import { flowSignature, SIGNATURE_LENGTH } from '../prior/contract.ts';
import { TUNING } from '../tuning.ts';
import { type Group, priorAt, type Row } from './outputs.ts';

/** Takes a group's designs and values to a Gaussian process of zero mean and about unit variance. */
export interface Transform {
  input(x: DesignVector): Float64Array;
  /** What a column is expected to be before the process is heard: its mean plus its sd times the process. */
  outcome(x: DesignVector, column: number): Estimate;
}

const LEAST_SD = 1e-4;
/** The deviation of a normal variable over its mean absolute value. */
const SD_PER_MISS = Math.sqrt(Math.PI / 2);

export function transformOf(group: Group, rows: Row[], focus: DesignVector, onPrior: boolean): Transform {
  return onPrior && group.output
    ? residualOfPrior(group, OUTPUTS[group.output], rows, focus)
    : standardize(group, rows);
}

export function inputCount({ points }: Group, variables: number, onPrior: boolean): number {
  return variables + (onPrior ? SIGNATURE_LENGTH * points.length : 0);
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
function residualOfPrior(group: Group, measure: OutputMeasure, rows: Row[], focus: DesignVector): Transform {
  const { columns } = group;
  const { ceiling, results, pessimism } = TUNING.prior;
  const most = focus.unit.length < TUNING.manyVariables ? ceiling.fewVariables : ceiling.manyVariables;
  const usual = columns.map((column) => Math.max(LEAST_SD, priorAt(focus, column).sd));
  const doubtOf = (sd: number, column: number): number => Math.max(LEAST_SD, sd) / usual[column];
  const amplitudes = columns.map((column, at) => {
    const misses = sum(rows, ({ x, values }) => {
      const { mean, sd } = priorAt(x, column);
      return Math.abs(values[at] - mean) / doubtOf(sd, at);
    });
    return (
      (SD_PER_MISS * misses + results * Math.min(usual[at], measure.spread / 5)) / (rows.length + results)
    );
  });
  return {
    input: withSignatures(group, focus),
    outcome(x, column) {
      const { mean, sd } = priorAt(x, columns[column]);
      const doubt = doubtOf(sd, column);
      const levelled = doubt / Math.sqrt(Math.sqrt(1 + (doubt / most) ** 4));
      const gloom = pessimism * (measure.better ?? 0) * amplitudes[column] * (doubt - levelled);
      return { mean: mean - gloom, sd: amplitudes[column] * levelled };
    },
  };
}

/** The prior errs alike where it predicts alike, so its predictions join the variables as inputs. */
function withSignatures(group: Group, focus: DesignVector): Transform['input'] {
  const variables = focus.unit.length;
  const stretch = Math.sqrt(variables / group.points.length);
  // A free form may have left its baseline far behind, so the kernel's plane pivots on the focus.
  const offsets = focus.coordinates.map((place) => (focus.coordinates === focus.unit ? 0 : 0.5 - place));
  const origins = group.points.map((point) => flowSignature(focus.predictions[point]));
  return (x) => {
    const input = new Float64Array(inputCount(group, variables, true));
    for (let axis = 0; axis < variables; axis++) input[axis] = x.coordinates[axis] + offsets[axis];
    let at = variables;
    for (const [place, point] of group.points.entries()) {
      for (const [part, value] of flowSignature(x.predictions[point]).entries())
        input[at++] = 0.5 + stretch * (value - origins[place][part]);
    }
    return input;
  };
}

function standardize({ output, columns }: Group, rows: Row[]): Transform {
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
  };
}
