import { Button, NativeSelect } from '@mantine/core';
import { useFocusWithin, useHover, useMergedRef } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { type JSX, type Ref, useEffect, useMemo, useState } from 'react';
import type { Design } from '../../../src-shared/problem/design.ts';
import { type CurvePoint, curveOf } from '../../../src-shared/tradeoff/curve.ts';
import { hasTradeoff, type Traded } from '../../../src-shared/tradeoff/sweep.ts';
import { curveFigure, describeGaps, pointInWords } from '../../../src-shared/tradeoff/views.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { Chart } from '../../chart/Chart.tsx';
import { Legend } from '../../chart/Legend.tsx';
import { Hint } from '../../components/controls.tsx';
import { Panel } from '../../components/Panel.tsx';
import { Placeholder } from '../../components/Placeholder.tsx';
import { useParam } from '../../open-campaign/derived.ts';
import { useCampaign, useCampaignStore } from '../../open-campaign/store.ts';
import { TraceForm, useTracing } from './TraceForm.tsx';
import classes from './Tradeoff.module.css';

interface PickerProps {
  state: Traded;
  curve: CurvePoint[];
  picked: CurvePoint | undefined;
  onPick(place: number): void;
}

function PointPicker({ state, curve, picked, onPick }: PickerProps): JSX.Element {
  const param = useParam();
  const isBusy = useCampaign(({ cursor, running }) => cursor !== null || running !== null);
  const isTracing = useTracing() !== undefined;
  const adopt = useMutation({
    meta: { failure: 'The brief was not changed' },
    mutationFn: (limit: number) => unwrap(campaignApi.tradeoff.pick.$post({ param, json: { limit } })),
  });
  return (
    <>
      <NativeSelect
        size="xs"
        mt="auto"
        aria-label="Point of the curve"
        value={picked ? curve.indexOf(picked) : -1}
        data={[
          { value: '-1', label: 'Pick a point…' },
          ...curve.map((point, place) => ({ value: String(place), label: pointInWords(state, point) })),
        ]}
        onChange={({ currentTarget }) => onPick(Number(currentTarget.value))}
      />
      <Button
        size="xs"
        flex="none"
        title="Its level becomes the limit, and its design the best."
        disabled={!picked || isBusy || isTracing}
        loading={adopt.isPending}
        onClick={() => picked && adopt.mutate(picked.limit)}
      >
        Make it the brief
      </Button>
    </>
  );
}

/** Sets a design against the best in the other panels, while the pointer or the focus is in the element. */
function useGlance(design: Design | undefined): Ref<HTMLDivElement> {
  const store = useCampaignStore();
  const [hover, focus] = [useHover<HTMLDivElement>(), useFocusWithin<HTMLDivElement>()];
  const glanced = hover.hovered || focus.focused ? design : undefined;
  useEffect(() => {
    if (!glanced) return;
    store.setState({ glanced });
    return () => store.setState({ glanced: null });
  }, [store, glanced]);
  return useMergedRef(hover.ref, focus.ref);
}

/** The objective against one limit, as of the step on screen. */
export function Tradeoff(): JSX.Element {
  const state = useCampaign(({ shown }) => (hasTradeoff(shown) ? shown : null));
  const isLive = useCampaign(({ cursor }) => cursor === null);
  const isTracing = useTracing() !== undefined;
  const curve = useMemo(() => (state ? curveOf(state) : []), [state]);
  const [limit, setLimit] = useState<number>();
  const picked = curve.find((point) => point.limit === limit);
  const ref = useGlance(picked && picked.index !== state?.best ? picked.design : undefined);
  const onPick = (place: number | null): void => setLimit(curve[place ?? -1]?.limit);
  const figure = state && curve.length > 0 ? curveFigure(state, curve, picked) : null;
  const gaps = state && !isTracing && describeGaps(state, curve);
  return (
    <Panel title="Trade-off" actions={figure && <Legend series={figure.series} />} flush>
      <div ref={ref} className={classes.layout}>
        <div className={classes.plot}>
          {figure ? (
            <Chart figure={figure} onPick={onPick} />
          ) : (
            <Placeholder>
              {isTracing
                ? 'Each confirmed design will be plotted here.'
                : gaps ||
                  'Trace a curve to see what a limit costs, in confirmed designs. They take nothing from the budget.'}
            </Placeholder>
          )}
          {figure && gaps && (
            <Hint px="sm" pb={6} lineClamp={2} title={gaps}>
              {gaps}
            </Hint>
          )}
        </div>
        <div className={classes.controls}>
          {isLive && <TraceForm />}
          {state && curve.length > 0 && (
            <PointPicker state={state} curve={curve} picked={picked} onPick={onPick} />
          )}
        </div>
      </div>
    </Panel>
  );
}
