import { Button, Group, NativeSelect, type NativeSelectProps, Stack } from '@mantine/core';
import { useMutation, useMutationState } from '@tanstack/react-query';
import { differenceWith } from 'es-toolkit';
import { type JSX, useMemo, useState } from 'react';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { axisTitle, formatCount } from '../../../src-shared/format.ts';
import { tidy } from '../../../src-shared/formats/numbers.ts';
import { limitAt, limitLines } from '../../../src-shared/problem/brief-lines.ts';
import { evaluatorOf } from '../../../src-shared/problem/evaluators.ts';
import { everyPlace } from '../../../src-shared/problem/limit-place.ts';
import type { Problem } from '../../../src-shared/problem/schema.ts';
import { isSamePlace, type LimitPlace } from '../../../src-shared/problem/with-limit.ts';
import { type TradeoffRequest, USUAL_LEVELS, usualRange } from '../../../src-shared/tradeoff/request.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { Hint } from '../../components/controls.tsx';
import { Form } from '../../components/Form.tsx';
import { NumberEntry } from '../../components/NumberEntry.tsx';
import { useParam } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';

type Range = { from?: number; to?: number };

interface Tracing {
  json: Omit<TradeoffRequest, 'points'>;
  stop: AbortController;
}

/** The trace under way, which outlasts a visit to another view. */
export function useTracing(): Tracing | undefined {
  const filters = { mutationKey: ['tradeoff', useParam()], status: 'pending' } as const;
  return useMutationState({ filters, select: ({ state }) => state.variables as Tracing }).at(-1);
}

function keyOf({ measure, point, x }: LimitPlace): string {
  return [measure, point, x].join();
}

/** The limited measures first. */
function choicesOf(problem: Problem): { places: LimitPlace[]; groups: NativeSelectProps['data'] } {
  const limited = limitLines(problem).map(({ place }) => place);
  const others = differenceWith(everyPlace(problem), limited, isSamePlace);
  const groups = Object.entries({ 'Limited now': limited, 'Not limited': others }).flatMap(
    ([group, places]) => {
      const items = places.map((place) => {
        const { label, measure } = limitAt(problem, place);
        return { value: keyOf(place), label: axisTitle({ label, unit: measure.unit }) };
      });
      return items.length > 0 ? { group, items } : [];
    },
  );
  return { places: [...limited, ...others], groups };
}

/** That of the curve on screen, or else one to start from. */
function rangeAt(state: CampaignState, place: LimitPlace): Range {
  const sweep = state.tradeoff?.sweep;
  if (sweep && isSamePlace(sweep, place)) return { from: sweep.levels[0], to: sweep.levels.at(-1) };
  return usualRange(state, place) ?? {};
}

export function TraceForm(): JSX.Element {
  const param = useParam();
  const live = useCampaign((campaign) => campaign.live);
  const { problem, tradeoff } = live;
  const { places, groups } = useMemo(() => choicesOf(problem), [problem]);
  const [chosen, choose] = useState<{ key: string } & Range>();
  const key = chosen?.key ?? (tradeoff && keyOf(tradeoff.sweep));
  const place = places.find((each) => keyOf(each) === key) ?? places[0];
  const range = { ...rangeAt(live, place), ...(chosen?.key === keyOf(place) && chosen) };
  const { factor = 1, unit } = limitAt(problem, place).measure;

  const { cheap, lookedUp, byHand } = evaluatorOf(problem);
  const isDear = !cheap && !lookedUp && !byHand;
  const [solves, setSolves] = useState<number | undefined>(0);
  const tracing = useTracing();
  const isTracing = tracing !== undefined;
  const trace = useMutation({
    mutationKey: ['tradeoff', param],
    meta: { failure: 'The curve was not traced' },
    mutationFn: ({ json, stop: { signal } }: Tracing) =>
      unwrap(campaignApi.tradeoff.$post({ param, json }, { init: { signal } })).catch((error: unknown) => {
        if (!signal.aborted) throw error;
      }),
  });
  const { from = Number.NaN, to = Number.NaN } = range;
  const isReady = live.observations.length > 0 && Number.isFinite(from + to) && !isTracing;
  const submit = (): void => {
    const json = { ...place, from, to, solves: isDear ? (solves ?? 0) : undefined };
    if (isReady) trace.mutate({ json, stop: new AbortController() });
  };
  return (
    <Form onSubmit={submit}>
      <Stack gap={6}>
        <NativeSelect
          size="xs"
          aria-label="Measure to trade"
          value={keyOf(place)}
          disabled={isTracing}
          data={groups}
          onChange={({ currentTarget }) => choose({ key: currentTarget.value })}
        />
        <Group gap={4} wrap="nowrap" align="start">
          {(['from', 'to'] as const).map((end) => (
            <NumberEntry
              key={end}
              size="xs"
              flex={1}
              aria-label={`Curve ${end}`}
              placeholder={end}
              kind={{ unit }}
              disabled={isTracing}
              value={range[end] && tidy(factor * range[end])}
              onChange={(value) =>
                choose({ ...range, key: keyOf(place), [end]: value && tidy(value / factor) })
              }
            />
          ))}
          {isTracing ? (
            <Button key="stop" size="xs" px={8} variant="default" onClick={() => tracing.stop.abort()}>
              Stop
            </Button>
          ) : (
            <Button key="trace" size="xs" px={8} variant="light" type="submit" disabled={!isReady}>
              Trace
            </Button>
          )}
        </Group>
        {isDear && (
          <NumberEntry
            size="xs"
            label="Most designs for your program to solve"
            kind={{ min: 0, whole: true }}
            value={solves}
            onChange={setSolves}
          />
        )}
        <Hint role="status">
          {isTracing
            ? `Tracing: ${formatCount(tradeoff?.tries.length ?? 0, 'design')} solved…`
            : byHand
              ? 'From the results at hand.'
              : `${USUAL_LEVELS} levels, beside the budget.`}
        </Hint>
      </Stack>
    </Form>
  );
}
