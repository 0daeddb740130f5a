import { mapValues, range } from 'es-toolkit';
import { Matrix, solve } from 'ml-matrix';
import { closureOf, KNOTS, type Tuning } from '../../src-main/optimizer/prior/closure.ts';
import { type Case, layersOf } from '../../src-main/optimizer/prior/features.ts';
import { PROBE_X } from '../../src-main/optimizer/prior/outer-flow.ts';
import { jacobian } from '../../src-shared/numerics/jacobian.ts';
import { casesOf } from './dataset.ts';
import type { Sample } from './samples.ts';

export const TEXTBOOK: Tuning = mapValues(
  { growth: KNOTS.length, onset: KNOTS.length, lag: 2, boost: 3, incidence: 7, speed: 2 },
  (count) => new Array<number>(count).fill(0),
);

const MOST_POINTS = 3000;
const ROUNDS = 12;
const NUDGE = 0.003;
const DAMPING = 4;
/** Errors under this share of the chord count as squares, and larger ones by their size. */
const ERROR_SCALE = 0.02;
/** Past the stall, the inviscid speeds say little about transition. */
const HIGHEST_CD = 0.03;

function tuningOf(values: Float64Array): Tuning {
  const left = [...values];
  return mapValues(TEXTBOOK, ({ length }) => left.splice(0, length));
}

/** Fits the rough boundary layer to XFOIL's transition points, by damped and reweighted Gauss-Newton steps. */
export function tune(samples: Sample[]): Tuning {
  const solved = casesOf(samples).flatMap(({ point, result }): { point: Case; wanted: number[] }[] =>
    result && result.cd < HIGHEST_CD
      ? [{ point, wanted: [result.transitionTop ?? 1, result.transitionBottom ?? 1] }]
      : [],
  );
  const points = solved.filter((_, index) => index % Math.ceil(solved.length / MOST_POINTS) === 0);
  const errorsAt = (values: Float64Array): number[] => {
    const closure = closureOf(tuningOf(values));
    return points.flatMap(({ point, wanted }) =>
      layersOf(point, closure).map(
        ({ transition }, side) => transition - Math.min(wanted[side], PROBE_X[PROBE_X.length - 1]),
      ),
    );
  };

  let values = Float64Array.from(Object.values(TEXTBOOK).flat());
  for (const _ of range(ROUNDS)) {
    const errors = errorsAt(values);
    const weights = errors.map((error) => Math.hypot(error, ERROR_SCALE) ** -0.5);
    const slopes = new Matrix(jacobian(errorsAt, values, errors, () => NUDGE)).mulColumnVector(weights);
    const normal = slopes.transpose().mmul(slopes).add(Matrix.eye(values.length).mul(DAMPING));
    const weighted = Matrix.columnVector(errors.map((error, row) => weights[row] * error));
    const step = solve(normal, slopes.transpose().mmul(weighted));
    values = values.map((value, index) => value - step.get(index, 0));
  }
  return tuningOf(values);
}
