import { mapValues, omit, pick } from 'es-toolkit';
import type { Section } from '../../../src-shared/airfoil/section.ts';
import { surfacesOf } from '../../../src-shared/airfoil/surfaces.ts';
import { type Coefficients, type Flow, NO_LIFT, reynoldsAt } from '../../../src-shared/flow.ts';
import { formatPercent } from '../../../src-shared/format.ts';
import { tidy } from '../../../src-shared/formats/numbers.ts';
import { formatMeasure } from '../../../src-shared/measures/measure.ts';
import { COEFFICIENTS, OUTPUTS, type Output } from '../../../src-shared/measures/point.ts';
import { coefficientsOf, type Prediction } from '../../../src-shared/measures/prediction.ts';
import { bundledPrior } from './bundled.ts';
import { flowNovelty } from './inputs.ts';

/** A prediction in the form of a result, which it must never be taken for. */
export interface PredictedPoint extends Partial<Coefficients> {
  status: 'predicted';
  /** The standard deviation of each error, in the output's own unit. */
  spread?: Partial<Record<Output, number>>;
  /** The chance that XFOIL solves it. */
  convergence: number;
  /** Why it has no coefficients. */
  cause?: string;
  doubt?: string;
}

const DIGITS = { value: 5, spread: 2 };
const DOUBTFUL = 0.5;

function causeOf(flow: Flow, { cl, clMax = Infinity, convergence }: Prediction): string | undefined {
  if (reynoldsAt(flow, cl) === null) return NO_LIFT;
  if (flow.given === 'cl' && cl > clMax && convergence < DOUBTFUL)
    return `the section stalls first, at about CL ${formatMeasure({ ...OUTPUTS.clMax, decimals: 2 }, clMax)}`;
}

function doubtOf(flow: Flow, { cl, convergence }: Prediction): string | undefined {
  const point = { ...flow, condition: { ...flow, flap: null }, re: Number(reynoldsAt(flow, cl)) };
  if (flowNovelty(point) > 0) return 'outside the range that the prior was trained on';
  if (convergence < DOUBTFUL) return `XFOIL has a ${formatPercent(convergence)} chance to solve it`;
}

function pointOf(flow: Flow, prediction: Prediction, wanted: Output[]): PredictedPoint {
  const [convergence, cause] = [tidy(prediction.convergence, DIGITS.spread), causeOf(flow, prediction)];
  const values = coefficientsOf(prediction);
  const spreads: Partial<Record<Output, number>> = {
    ...omit(prediction.spread, ['logCd']),
    cd: values.cd * prediction.spread.logCd,
  };
  const shown: Output[] = cause
    ? wanted
    : [...COEFFICIENTS, 'transitionTop', 'transitionBottom', 'cpMin', ...wanted];
  return {
    status: 'predicted',
    ...mapValues(pick(values, shown), (value) => tidy(Number(value), DIGITS.value)),
    spread: mapValues(pick(spreads, shown), (spread) => tidy(Number(spread), DIGITS.spread)),
    convergence,
    ...(cause ? { cause } : { doubt: doubtOf(flow, prediction) }),
  };
}

/** What XFOIL would give for a section, by the prior alone. */
export function predictPoints(
  section: Section,
  flows: Flow[],
  wanted: Output[],
): { points: PredictedPoint[]; priorVersion: string } {
  const prior = bundledPrior();
  const predictions = prior.predict(
    surfacesOf(section),
    flows.map((flow) => ({ ...flow, flap: null })),
    flows.map(({ given }) => (given === 'cl' ? ['clMax'] : wanted)),
  );
  return {
    points: predictions.map((prediction, place) => pointOf(flows[place], prediction, wanted)),
    priorVersion: prior.version,
  };
}
