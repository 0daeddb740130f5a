import { maxIndex, range, sum } from 'd3-array';
import { identity, once } from 'es-toolkit';
import { Matrix } from 'ml-matrix';
import type { Prior } from '../../src-main/optimizer/prior/contract.ts';
import { cstSection, cstSurfaces } from '../../src-shared/airfoil/cst.ts';
import { fitCst } from '../../src-shared/airfoil/cst-fit.ts';
import { ENVELOPE } from '../../src-shared/airfoil/features.ts';
import { type Section, SIDES, STATIONS, type Surfaces } from '../../src-shared/airfoil/section.ts';
import type { Condition } from '../../src-shared/flow.ts';
import { predictedMean } from '../../src-shared/measures/prediction.ts';
import { minimize } from '../../src-shared/numerics/sqp.ts';
import { addScaled, dot, times } from '../../src-shared/numerics/vector.ts';
import { type Random, uniform } from '../../src-shared/random.ts';
import { logUniform, mostly } from './draw.ts';
import type { Latitude } from './latitude.ts';
import { drawTask } from './tasks.ts';

/** A quantity that is linear in the heights. */
type Linear = (surfaces: Surfaces) => number;

const NO_ENDS = { nose: 0, upper: 0, lower: 0 };
/** What a first step pays for a change of the surfaces' slopes, and for one of the weights. */
const STEP_COST = { slopes: 2000, weights: 0.3 };
/** What is lost for each unit of the logarithm of the chance to converge. */
const FAILURE_COST = 0.1;

const depthAt =
  (station: number): Linear =>
  ({ upper, lower }) =>
    upper[station] - lower[station];

/** The differences of both surfaces' heights, with these coefficients at every other station. */
function differences(coefficients: number[]): Linear[] {
  return SIDES.flatMap((side) =>
    range(STATIONS.length - 2 * coefficients.length + 2).map(
      (first): Linear =>
        (surfaces) =>
          coefficients.reduce((sum, factor, place) => sum + factor * surfaces[side][first + 2 * place], 0),
    ),
  );
}
const RISES = differences([-1, 1]);
const WIGGLES = differences([1, -4, 6, -4, 1]);

/** About the curvature, positive where the upper surface is convex. */
function upperBend(station: number): Linear {
  const slope = (heights: Float64Array, from: number): number =>
    (heights[from + 1] - heights[from]) / (STATIONS[from + 1] - STATIONS[from]);
  const width = (STATIONS[station + 1] - STATIONS[station - 1]) / 2;
  return ({ upper }) => (slope(upper, station - 1) - slope(upper, station)) / width;
}

function isSymmetric({ upper, lower }: Surfaces): boolean {
  return upper.every((height, station) => Math.abs(height + lower[station]) < 1e-6);
}

/** Of CST weights: the nose's, each surface's, and the nose camber's. */
function symmetricPart(weights: Float64Array): Float64Array {
  const order = weights.length / 2 - 1;
  const upper = range(1, order + 1).map((k) => (weights[k] - weights[order + k]) / 2);
  return Float64Array.of(weights[0], ...upper, ...upper.map((weight) => -weight), 0);
}

/** Each is to be at least its `least`, in units of its `scale`. */
function drawShapeLimits(
  random: Random,
  start: Surfaces,
  latitude: Latitude,
): { read: Linear; least: number; scale: number }[] {
  const depths = Array.from(STATIONS, (_, station) => depthAt(station)(start));
  const thickness = depths[maxIndex(depths)] * uniform(random, 0.7, 1);
  const thickest = Math.round(uniform(random, 18, 30));
  const wedge = thickness * logUniform(random, ...latitude.wedge);
  const hook = logUniform(random, ...latitude.hook);
  const hollow = random() < 0.6 ? 0.04 : 1.5;
  const depth = (station: number, least: number) => ({ read: depthAt(station), least, scale: thickness });
  const aft = [44, 48, 52, 55, 58];
  return [
    depth(thickest, thickness),
    depth(1, depths[1] * uniform(random, ...latitude.nose)),
    ...[6, 12, 36, ...aft].map((station) => depth(station, wedge * ENVELOPE[station])),
    ...range(12, 58, 4).map((station) => ({ read: upperBend(station), least: -hollow, scale: 10 })),
    ...aft.map((station) => ({
      read: (surfaces: Surfaces) => -upperBend(station)(surfaces),
      least: -hook,
      scale: 10,
    })),
  ];
}

/**
 * Improves a section for a random task on the prior alone. A search finds the places where a network is
 * too hopeful, so XFOIL's verdict on the result is worth more than one on a random shape.
 * Returns it with one of the task's flows, and the lowest angle that the task takes there.
 */
export function optimized(
  random: Random,
  prior: Required<Prior>,
  start: Section,
  setting: Condition,
  latitude: Latitude,
): { section: Section; setting: Condition; lowestAngle: number } {
  const fitted = fitCst(start, Math.round(mostly(random, [7, 11], [4, 12])));
  const kept = isSymmetric(cstSurfaces(fitted)) ? symmetricPart : identity;
  const shapeAt = (weights: Float64Array) => ({ weights: kept(weights), ends: fitted.ends });
  const home = Float64Array.from(fitted.weights);
  const origin = cstSurfaces(shapeAt(home.map(() => 0)));
  const directions = Matrix.eye(home.length)
    .to2DArray()
    .map((weights) => cstSurfaces({ weights: kept(Float64Array.from(weights)), ends: NO_ENDS }));
  const slopesOf = (read: Linear): Float64Array => Float64Array.from(directions, read);
  const gram = (reads: Linear[]): Matrix => new Matrix(reads.map((read) => directions.map(read))).gram();

  const { conditions, wanted, limits, swept } = drawTask(
    random,
    prior,
    cstSurfaces(fitted),
    setting,
    latitude,
  );
  const shapeLimits = drawShapeLimits(random, cstSurfaces(fitted), latitude).map(
    ({ read, least, scale }) => ({
      offset: (read(origin) - least) / scale,
      gradient: slopesOf(read).map((slope) => slope / scale),
    }),
  );
  const roughness = gram(WIGGLES).mul(logUniform(random, ...latitude.fairing));
  const fairing = Float64Array.from(roughness.to1DArray());
  const hessian = gram(RISES)
    .mul(STEP_COST.slopes)
    .add(roughness)
    .add(Matrix.eye(home.length).mul(STEP_COST.weights));
  const caution = uniform(random, 0, 1);

  let last: { weights: Float64Array; reading: ReturnType<typeof readAt> } | undefined;
  function readAt(weights: Float64Array) {
    const surfaces = cstSurfaces(shapeAt(weights));
    const predictions = prior.predict(surfaces, conditions, wanted);
    return { predictions, slopes: once(() => prior.slopes(surfaces, conditions, wanted, directions).flat()) };
  }
  const at = (weights: Float64Array): ReturnType<typeof readAt> => {
    if (last?.weights !== weights) last = { weights, reading: readAt(weights) };
    return last.reading;
  };
  const share = 1 / conditions.length;
  const { point } = minimize(
    {
      objective(weights) {
        const { predictions, slopes } = at(weights);
        const pull = times(fairing, weights);
        const costs = predictions.map(
          ({ logCd, spread, convergence }) =>
            logCd + caution * spread.logCd - FAILURE_COST * Math.log(convergence),
        );
        return {
          value: dot(weights, pull) / 2 + share * sum(costs),
          gradient: () =>
            slopes().reduce<Float64Array>((total, { mean, logCdSpread, convergence }, index) => {
              addScaled(total, share, mean.cd as Float64Array);
              addScaled(total, share * caution, logCdSpread);
              return addScaled(total, (-share * FAILURE_COST) / predictions[index].convergence, convergence);
            }, pull.slice()),
        };
      },
      constraints(weights) {
        const { predictions, slopes } = at(weights);
        return {
          values: [
            ...limits.map(({ point, output, least }) => predictedMean(predictions[point], output) - least),
            ...shapeLimits.map(({ offset, gradient }) => offset + dot(gradient, weights)),
          ],
          gradients: () => [
            ...limits.map(({ point, output }) => slopes()[point].mean[output] as Float64Array),
            ...shapeLimits.map(({ gradient }) => gradient),
          ],
        };
      },
      box: {
        low: home.map((weight) => weight - latitude.reach),
        high: home.map((weight) => weight + latitude.reach),
      },
    },
    home,
    {
      evaluations: Math.round(logUniform(random, ...latitude.evaluations)),
      tolerance: 1e-5,
      longestStep: 0.15,
      hessian: () => Float64Array.from(hessian.to1DArray()),
    },
  );
  const lowestAngle = Math.min(...at(point).predictions.map(({ alpha }) => alpha));
  return { section: cstSection(shapeAt(point)), setting: swept, lowestAngle };
}
