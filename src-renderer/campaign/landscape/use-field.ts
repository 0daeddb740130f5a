import { useMemo } from 'react';
import type { Field } from '../../../src-shared/figure/figure.ts';
import { shadedSpan } from '../../../src-shared/figure/results.ts';
import { direction } from '../../../src-shared/problem/objective.ts';
import type { SliceRequest } from '../../../src-shared/problem/slice.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { surrogateVersion, useParam } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { type PacedQuery, usePacedQuery } from '../../open-campaign/use-paced-query.ts';

export type Layer = 'mean' | 'sd' | 'improvement' | 'truth';
type Slice = Pick<Field, 'x' | 'y'> & Partial<Record<Layer, Field['values']>> & { view: string };

/** A slice keeps the optimizer from the loop and the shortlist, so none is asked for a passing state. */
const SETTLE_MILLISECONDS = 120;

export function useField(plane: SliceRequest, layer: Layer, name: string): PacedQuery<Field> {
  const param = useParam();
  const shown = useCampaign((campaign) => campaign.shown);
  const source = layer === 'truth' ? 'truth' : surrogateVersion(shown);
  const view = `${plane.x} ${plane.y} ${layer === 'truth'}`;
  async function queryFn(): Promise<Slice> {
    if (layer !== 'truth') {
      const json = { ...plane, seq: shown.seq };
      return { view, ...(await unwrap(campaignApi.slice.$post({ param, json }))) };
    }
    const { objective, ...ticks } = await unwrap(campaignApi.reveal.$post({ param, json: plane }));
    return { view, ...ticks, truth: objective };
  }
  const latest = usePacedQuery({ queryKey: ['slice', param, plane, source], queryFn }, SETTLE_MILLISECONDS);
  const slice = latest.data?.view === view ? latest.data : undefined;
  const strongest = layer === 'mean' || layer === 'truth' ? direction(shown.problem) : 1;
  const data = useMemo(() => {
    const values = slice?.[layer];
    const color: Field['color'] = layer === 'truth' ? 'accent' : 'predicted';
    return (
      slice && values && { x: slice.x, y: slice.y, values, span: shadedSpan(values, strongest), color, name }
    );
  }, [slice, layer, strongest, name]);
  return { ...latest, data };
}
