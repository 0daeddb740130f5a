import type { InferResponseType } from 'hono/client';
import type { Coefficients } from '../../../src-shared/flow.ts';
import type { campaignApi } from '../../api.ts';

export type Predictions = InferResponseType<typeof campaignApi.predict.$post>;
export type Prediction = Predictions['points'][number];

/** Its coefficients, moved by so many standard deviations towards more lift and less drag. */
export function coefficientsOf({ alpha, cl, logCd, cm, spread }: Prediction, deviations = 0): Coefficients {
  return {
    alpha: alpha - deviations * spread.alpha,
    cl: cl + deviations * spread.cl,
    cd: Math.exp(logCd - deviations * spread.logCd),
    cm: cm + deviations * spread.cm,
  };
}

export function allMoved(predictions: Prediction[], deviations = 0): Coefficients[] {
  return predictions.map((prediction) => coefficientsOf(prediction, deviations));
}
