import { meanOver } from '../../../src-shared/band.ts';
import { type Condition, reynoldsAt } from '../../../src-shared/flow.ts';
import { fieldsFor } from '../../../src-shared/measures/measure.ts';
import { OUTPUTS, type Output } from '../../../src-shared/measures/point.ts';
import type { Prediction } from '../../../src-shared/measures/prediction.ts';
import { CaseMaker } from './cases.ts';
import type { Prior, Slopes } from './contract.ts';
import type { Evaluated, MovingCase } from './evaluate.ts';
import { liftSlope } from './inputs.ts';
import type { Model } from './model.ts';
import { type Place, READINGS, type Reading, spreadsAt } from './readings.ts';
import { type Lift, peakOf, peakSlopes } from './stall.ts';
import { RADIANS_PER_DEGREE } from './thin-airfoil.ts';

const ALWAYS_SLOPED: Output[] = ['cd', 'transitionTop', 'transitionBottom'];

const isOfStall = (output: Output): boolean => OUTPUTS[output].atStall === true;

function predictionAt(place: Place, model: Model): Prediction {
  const { given, condition } = place.point;
  const spreadOf = spreadsAt(place, model);
  const [cl, cpMin, shift] = [READINGS.cl(place, 0), READINGS.cpMin(place, 0), spreadOf('shift', 0)];
  const prediction: Prediction = {
    alpha: READINGS.alpha(place, 0),
    cl,
    logCd: READINGS.cd(place, 0),
    cm: READINGS.cm(place, 0),
    transitionTop: READINGS.transitionTop(place, 0),
    transitionBottom: READINGS.transitionBottom(place, 0),
    cpMin,
    spread: {
      alpha: given === 'alpha' ? 0 : shift / RADIANS_PER_DEGREE,
      cl: given === 'cl' ? 0 : shift * liftSlope(condition),
      logCd: spreadOf('logCd', 0),
      cm: spreadOf('cm', 0),
      // As Cp is about 1 less the square of the speed.
      cpMin: 2 * Math.abs(1 - cpMin) * spreadOf('logPeak', 0),
    },
    convergence: reynoldsAt(condition, cl) === null ? 0 : READINGS.convergence(place, 0),
  };
  if (condition.flap) prediction.hingeMoment = READINGS.hingeMoment(place, 0);
  return prediction;
}

/** The means over a band, which solves if its hardest sample does. */
function together(samples: Prediction[]): Prediction {
  if (samples.length === 1) return samples[0];
  const meansOf = <Values extends object>(rows: Values[]): Values => {
    const means = { ...rows[0] };
    for (const name in means) {
      if (typeof means[name] === 'number')
        Reflect.set(
          means,
          name,
          meanOver(rows, (row) => Number(row[name])),
        );
    }
    return means;
  };
  return {
    ...meansOf(samples),
    spread: meansOf(samples.map(({ spread }) => spread)),
    convergence: Math.min(...samples.map(({ convergence }) => convergence)),
    samples,
  };
}

function stallCases(
  maker: CaseMaker,
  conditions: readonly Condition[],
  wanted: readonly Output[][],
): MovingCase[][] {
  return conditions.map((condition, point) => (wanted[point]?.some(isOfStall) ? maker.stall(condition) : []));
}

function liftAt(place: Place): Lift {
  return { alpha: place.point.value, cl: READINGS.cl(place, 0) };
}

function predict(
  model: Model,
  ...[surfaces, conditions, wanted = []]: Parameters<Prior['predict']>
): Prediction[] {
  const maker = new CaseMaker(model.network, surfaces);
  const stalls = maker
    .read(stallCases(maker, conditions, wanted), (place) => {
      const spreadOf = spreadsAt(place, model);
      return {
        ...liftAt(place),
        spread: { clMax: spreadOf('clMax', 0), stallAlpha: spreadOf('stallAlpha', 0) },
      };
    })
    .map((lifts) => (lifts.length > 0 ? { peak: peakOf(lifts), spread: lifts[0].spread } : null));
  const cases = conditions.map((condition) => maker.samples(condition));
  return maker
    .read(cases, (place, point) => {
      const prediction = predictionAt(place, model);
      Object.assign(prediction.spread, stalls[point]?.spread);
      return Object.assign(prediction, stalls[point]?.peak);
    })
    .map(together);
}

function slopes(
  model: Model,
  ...[surfaces, conditions, wanted, directions]: Parameters<Required<Prior>['slopes']>
): Slopes[][] {
  const maker = new CaseMaker(model.network, surfaces, directions);
  const logCdSpread: Reading = (place, weight) => spreadsAt(place, model)('logCd', weight);
  const stalls = maker
    .read(stallCases(maker, conditions, wanted), (evaluated) => ({
      ...liftAt(evaluated),
      slopes: evaluated.slopes(READINGS.cl),
      ofAngle: outputSlopes(evaluated, 'alpha', directions.length),
    }))
    .map((lifts) => (lifts.length > 0 ? peakSlopes(lifts, lifts[0].ofAngle) : null));
  const cases = conditions.map((condition) => maker.samples(condition));
  return maker.read(cases, (evaluated, point) => {
    const outputs = [...ALWAYS_SLOPED, ...(wanted[point] ?? []).filter((output) => !isOfStall(output))];
    return {
      mean: {
        ...fieldsFor(outputs, (output) => outputSlopes(evaluated, output, directions.length)),
        ...stalls[point],
      },
      logCdSpread: evaluated.slopes(logCdSpread),
      convergence: evaluated.slopes(READINGS.convergence),
    };
  });
}

export function priorOf(model: Model): Required<Prior> {
  return {
    version: model.version,
    predict: (...asked) => predict(model, ...asked),
    slopes: (...asked) => slopes(model, ...asked),
  };
}

/** What is given needs no backward pass. */
function outputSlopes({ point, slopes }: Evaluated, output: Output, count: number): Float64Array {
  if (output !== point.given) return slopes(READINGS[output]);
  return point.alphaSlopes ?? new Float64Array(count);
}
