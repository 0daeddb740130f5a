import { meanOver } from '../../../src-shared/band.ts';
import { type Condition, reynoldsAt } from '../../../src-shared/flow.ts';
import { OUTPUTS, type Output } from '../../../src-shared/measures/point.ts';
import type { Prediction } from '../../../src-shared/measures/prediction.ts';
import { CaseMaker } from './cases.ts';
import type { Prior, Slopes } from './contract.ts';
import type { Evaluated, MovingCase } from './evaluate.ts';
import { liftSlope } from './inputs.ts';
import type { Model } from './model.ts';
import { type Place, READINGS, type Reading, spreadsAt } from './readings.ts';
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

export function priorOf(model: Model): Required<Prior> {
  const logCdSpread: Reading = (place, weight) => spreadsAt(place, model)('logCd', weight);
  return {
    version: model.version,

    predict(surfaces, conditions, wanted = []) {
      const maker = new CaseMaker(model.network, surfaces);
      const cases = conditions.map((condition) => maker.samples(condition));
      const stalls = maker.read(stallCases(maker, conditions, wanted), (place) => {
        const spreadOf = spreadsAt(place, model);
        return {
          stall: { clMax: READINGS.clMax(place, 0), stallAlpha: READINGS.stallAlpha(place, 0) },
          spread: { clMax: spreadOf('clMax', 0), stallAlpha: spreadOf('stallAlpha', 0) },
        };
      });
      const predicted = maker.read(cases, (place, point) => {
        const prediction = predictionAt(place, model);
        for (const { stall, spread } of stalls[point]) {
          Object.assign(prediction, stall);
          Object.assign(prediction.spread, spread);
        }
        return prediction;
      });
      return predicted.map(together);
    },

    slopes(surfaces, conditions, wanted, directions) {
      const maker = new CaseMaker(model.network, surfaces, directions);
      const cases = conditions.map((condition) => maker.samples(condition));
      const slopesOf = (evaluated: Evaluated, outputs: Output[]): Slopes['mean'] =>
        Object.fromEntries(
          outputs.map((output) => [output, outputSlopes(evaluated, output, directions.length)]),
        );
      const stalls = maker.read(stallCases(maker, conditions, wanted), (evaluated, point) =>
        slopesOf(evaluated, wanted[point].filter(isOfStall)),
      );
      return maker.read(cases, (evaluated, point) => {
        const outputs = [...ALWAYS_SLOPED, ...(wanted[point] ?? []).filter((output) => !isOfStall(output))];
        return {
          mean: { ...slopesOf(evaluated, outputs), ...stalls[point][0] },
          logCdSpread: evaluated.slopes(logCdSpread),
          convergence: evaluated.slopes(READINGS.convergence),
        };
      });
    },
  };
}

/** What is given needs no backward pass. */
function outputSlopes({ point, slopes }: Evaluated, output: Output, count: number): Float64Array {
  if (output !== point.given) return slopes(READINGS[output]);
  return point.alphaSlopes ?? new Float64Array(count);
}
