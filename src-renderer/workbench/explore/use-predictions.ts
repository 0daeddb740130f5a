import type { Design } from '../../../src-shared/problem/design.ts';
import type { CurveTarget } from '../../../src-shared/problem/drag.ts';
import type { Reshaped } from '../../../src-shared/problem/reshape.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { useParam } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { type PacedQuery, usePacedQuery } from '../../open-campaign/use-paced-query.ts';
import type { Predictions } from './prediction.ts';

export interface Answer {
  /** The design that was asked about. */
  asked: Design;
  /** Where it went, if it was to follow its pressures. The predictions are then of that shape. */
  reshaped: Reshaped | null;
  predictions: Predictions;
}

export function usePredictions(
  design: Design,
  towards?: { point: number; targets: CurveTarget[] },
): PacedQuery<Answer> {
  const param = useParam();
  const seq = useCampaign(({ shown, live }) => (shown.seq < live.seq ? shown.seq : undefined));
  const brief = useCampaign(({ shown }) => `${shown.briefs.length} ${JSON.stringify(shown.lock)}`);
  const queryFn = async (): Promise<Answer> => ({
    asked: design,
    ...(towards
      ? await unwrap(campaignApi['towards-pressure'].$post({ param, json: { design, seq, ...towards } }))
      : {
          reshaped: null,
          predictions: await unwrap(campaignApi.predict.$post({ param, json: { design, seq } })),
        }),
  });
  return usePacedQuery({ queryKey: ['prediction', param, brief, design, towards], queryFn });
}
