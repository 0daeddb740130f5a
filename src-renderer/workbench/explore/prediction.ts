import type { InferResponseType } from 'hono/client';
import type { Coefficients } from '../../../src-shared/flow.ts';
import { coefficientsOf, type Prediction } from '../../../src-shared/measures/prediction.ts';
import type { campaignApi } from '../../api.ts';

export type Predictions = InferResponseType<typeof campaignApi.predict.$post>;

export function allMoved(predictions: Prediction[], deviations = 0): Coefficients[] {
  return predictions.map((prediction) => coefficientsOf(prediction, deviations));
}
