import { bySurface, valueAlong } from '../../src-shared/airfoil/along-surface.ts';
import { UserError } from '../../src-shared/errors.ts';
import type { Pressure } from '../../src-shared/flow.ts';
import { formatCount } from '../../src-shared/format.ts';
import type { Prediction } from '../../src-shared/measures/prediction.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import { type Curves, type CurveTarget, dragCurves } from '../../src-shared/problem/drag.ts';
import { outputsRead } from '../../src-shared/problem/needs.ts';
import type { Reshaped } from '../../src-shared/problem/reshape.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { bundledPrior } from './prior/bundled.ts';
import { predictPolar } from './prior/polar.ts';
import { predictPressure } from './prior/pressure.ts';

/** What the prior alone says of a design, for each operating point. */
export interface Predictions {
  points: Prediction[];
  polars: Prediction[][];
  pressures: Pressure[];
}

export function predictDesign(problem: Problem, design: Design): Predictions {
  const space = designSpace(problem);
  const wanted = problem.points.map((_, point) => outputsRead(problem, point));
  const [surfaces, conditions] = [space.surfaces(design), space.conditions(design)];
  return {
    points: bundledPrior().predict(surfaces, conditions, wanted),
    polars: conditions.map((condition) => predictPolar(surfaces, condition)),
    pressures: conditions.map((condition) => predictPressure(surfaces, condition)),
  };
}

export function curvesOf({ x, cp }: Pressure): Curves {
  const surfaces = bySurface(x, cp);
  return (side, place) => valueAlong(surfaces[side], place);
}

/** The predicted Cp at one operating point, counted from 0. */
export function predictedCurves(problem: Problem, design: Design, point: number): Curves {
  const space = designSpace(problem);
  return curvesOf(predictPressure(space.surfaces(design), space.conditions(design)[point]));
}

/**
 * Inverse design: the smallest smooth change of a free form that brings its predicted Cp at an operating point,
 * counted from 0, to these targets. The point keeps its lift or its angle, whichever it is given.
 */
export function towardsPressure(
  problem: Problem,
  design: Design,
  point: number,
  targets: CurveTarget[],
): Reshaped {
  const space = designSpace(problem);
  const condition = space.conditions(design)[point];
  if (!condition)
    throw new UserError(`This problem has only ${formatCount(problem.points.length, 'operating point')}.`);
  return dragCurves(space, design, targets, (trial) =>
    curvesOf(predictPressure(space.surfaces(trial), condition)),
  );
}
