import { useDebouncedValue } from '@mantine/hooks';
import { hashKey, keepPreviousData, queryOptions, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { Field } from '../../../src-shared/figure/figure.ts';
import { shadedSpan } from '../../../src-shared/figure/results.ts';
import { FAMILIES } from '../../../src-shared/problem/families.ts';
import { direction } from '../../../src-shared/problem/objective.ts';
import type { SliceRequest } from '../../../src-shared/problem/slice.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { surrogateVersion, useParam } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { type PacedQuery, usePacedQuery } from '../../open-campaign/use-paced-query.ts';

export type Layer = 'reachable' | 'mean' | 'sd' | 'improvement' | 'truth';
type Slice = Pick<Field, 'x' | 'y'> & Partial<Record<Layer, Field['values']>> & { view: string };

/** A slice keeps the optimizer from the loop and the shortlist, so none is asked for a passing state. */
const SETTLE_MILLISECONDS = 120;

/** A free form worsens fast along a plane, so only the better half of its cells is shaded by value. */
const FLATTENED_ON_A_PLANE = 0.5;

/** A plane keeps the optimizer from all else. A reachable cell takes a climb, so a coarse map comes first. */
const CELLS = { plane: [23, 15], coarse: [5, 3], fine: [11, 7] } satisfies Record<string, [number, number]>;

/** Unlike a slice it can be stopped, and it is as soon as the view moves on. */
function useReachable(plane: SliceRequest, view: string, isWanted: boolean): PacedQuery<Slice> {
  const param = useParam();
  const shown = useCampaign((campaign) => campaign.shown);
  const question = hashKey([param, plane, surrogateVersion(shown)]);
  const [settled] = useDebouncedValue(isWanted ? question : null, SETTLE_MILLISECONDS);
  const mapOf = (cells: [number, number], enabled: boolean) =>
    queryOptions({
      queryKey: ['reachable', question, cells, isWanted],
      async queryFn({ signal }): Promise<Slice> {
        const json = { ...plane, cells, seq: shown.seq };
        return {
          view,
          ...(await unwrap(campaignApi.reachable.$post({ param, json }, { init: { signal } }))),
        };
      },
      enabled,
    });
  const coarse = useQuery({
    ...mapOf(CELLS.coarse, isWanted && settled === question),
    placeholderData: keepPreviousData,
  });
  const fine = useQuery(mapOf(CELLS.fine, isWanted && coarse.isSuccess && !coarse.isPlaceholderData));
  const { error, refetch } = coarse.error ? coarse : fine;
  return { data: fine.data ?? coarse.data, stale: !fine.data, error, refetch };
}

export function useField(plane: SliceRequest, layer: Layer, name: string): PacedQuery<Field> {
  const param = useParam();
  const shown = useCampaign((campaign) => campaign.shown);
  const source = layer === 'truth' ? 'truth' : surrogateVersion(shown);
  const view = `${plane.x} ${plane.y} ${layer === 'truth'}`;
  async function queryFn(): Promise<Slice> {
    if (layer !== 'truth') {
      const json = { ...plane, cells: CELLS.plane, seq: shown.seq };
      return { view, ...(await unwrap(campaignApi.slice.$post({ param, json }))) };
    }
    const { objective, ...ticks } = await unwrap(campaignApi.reveal.$post({ param, json: plane }));
    return { view, ...ticks, truth: objective };
  }
  const enabled = layer !== 'reachable';
  const onPlane = usePacedQuery(
    { queryKey: ['slice', param, plane, source], queryFn, enabled },
    SETTLE_MILLISECONDS,
  );
  const reached = useReachable(plane, view, !enabled);
  const latest = enabled ? onPlane : reached;
  const slice = latest.data?.view === view ? latest.data : undefined;
  const strongest = layer === 'sd' || layer === 'improvement' ? 1 : direction(shown.problem);
  const flattened =
    layer === 'mean' && FAMILIES[shown.problem.shape.family].freeForm ? FLATTENED_ON_A_PLANE : undefined;
  const data = useMemo(() => {
    const values = slice?.[layer];
    const color: Field['color'] = layer === 'truth' ? 'accent' : 'predicted';
    return (
      slice &&
      values && {
        x: slice.x,
        y: slice.y,
        values,
        span: shadedSpan(values, strongest, flattened),
        color,
        name,
      }
    );
  }, [slice, layer, strongest, flattened, name]);
  return { ...latest, data };
}
