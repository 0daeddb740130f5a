import { Loader, NativeSelect } from '@mantine/core';
import { bisectCenter } from 'd3-array';
import { clamp } from 'es-toolkit';
import { type JSX, useMemo, useState } from 'react';
import type { Point } from '../../../src-shared/airfoil/section.ts';
import type { Observation } from '../../../src-shared/campaign/observation.ts';
import { subjectName } from '../../../src-shared/campaign/subject.ts';
import { landscapeFigure, NEXT_MARK, resultMarks } from '../../../src-shared/figure/results.ts';
import { fieldKey } from '../../../src-shared/figure/svg.ts';
import { formatAxisValue, formatNumber } from '../../../src-shared/format.ts';
import { namesOf } from '../../../src-shared/measures/measure.ts';
import type { Axis, Design } from '../../../src-shared/problem/design.ts';
import { Chart } from '../../chart/Chart.tsx';
import { Legend } from '../../chart/Legend.tsx';
import { QueryStatus } from '../../components/States.tsx';
import { useObjectiveSymbol, useSpace, valueOn } from '../../open-campaign/derived.ts';
import { answerable, changeDraft } from '../../open-campaign/draft.ts';
import { useCampaign, useCampaignStore } from '../../open-campaign/store.ts';
import { regionShown, useShownNext } from '../review/live-shortlist.tsx';
import classes from './Landscape.module.css';
import { RegionBox, type RegionBoxProps } from './RegionBox.tsx';
import { type Layer, useField } from './use-field.ts';
import { useView } from './use-view.ts';
import { canZoom } from './view.ts';
import { ZoomButtons, ZoomSurface } from './Zoom.tsx';

function captionsOf(symbol: string, { index }: Observation): Record<Layer, string> {
  const plane = `through ${subjectName(index)}`;
  return {
    mean: `Predicted ${symbol}, ${plane}`,
    reachable: `Best reachable ${symbol}, predicted`,
    sd: `Uncertainty σ, ${plane}`,
    improvement: `Expected improvement, ${plane}`,
    truth: `True ${symbol}, looked up`,
  };
}

function ShownRegion(props: Omit<RegionBoxProps, 'region' | 'onChange'>): JSX.Element | null {
  const store = useCampaignStore();
  const region = useCampaign(regionShown);
  const editable = useCampaign((campaign) => answerable(campaign) !== null);
  if (!editable && Object.keys(region).length === 0) return null;
  const onChange = editable ? (next: typeof region) => changeDraft(store, { region: next }) : undefined;
  return <RegionBox {...props} region={region} onChange={onChange} />;
}

interface SliceViewProps {
  axes: [Axis, Axis];
  layer: Layer;
  onLayer: (layer: Layer) => void;
  reference: Observation;
}

/** The field on the plane, with every observation projected onto it. */
export function SliceView({ axes, layer, onLayer, reference }: SliceViewProps): JSX.Element {
  const space = useSpace();
  const observations = useCampaign(({ shown }) => shown.observations);
  const best = useCampaign(({ shown }) => shown.best);
  const selected = useCampaign((campaign) => campaign.selected);
  const select = useCampaign((campaign) => campaign.select);
  const shownNext = useShownNext();
  const next = useCampaign((campaign) => campaign.glanced) ?? shownNext;
  const captions = captionsOf(useObjectiveSymbol(), reference);
  const caption = captions[layer];
  const control = useView(axes, reference);
  const [[left, right], [bottom, top]] = control.view;
  const [wholeAcross, wholeUp] = axes;
  const inView = useMemo(
    () => [
      { ...wholeAcross, min: left, max: right },
      { ...wholeUp, min: bottom, max: top },
    ],
    [wholeAcross, wholeUp, left, right, bottom, top],
  );
  const [across, up] = inView;
  const frame = Object.fromEntries(inView.filter(canZoom).map(({ name, min, max }) => [name, { min, max }]));
  const plane = { x: across.name, y: up.name, reference: space.snap(reference.design), frame };
  const slice = useField(plane, layer, caption);
  const { data: field, stale } = slice;
  const [reading, setReading] = useState<string | null>(null);

  const figure = useMemo(() => {
    const on = (axis: Axis, design: Design): number =>
      clamp(valueOn(space, design, axis.name), axis.min, axis.max);
    const placeOf = (design: Design): Point => [on(wholeAcross, design), on(wholeUp, design)];
    const marks = resultMarks({ observations, best }, selected, ({ design }) => placeOf(design));
    // Beneath the results, as it often lies on the best.
    if (next) marks.unshift({ ...NEXT_MARK, points: [placeOf(next)] });
    return landscapeFigure(caption, inView, field, marks);
  }, [space, observations, best, selected, next, caption, wholeAcross, wholeUp, inView, field]);

  function read(values: Point | null): string | null {
    if (!values || !field) return null;
    const [column, row] = [bisectCenter(field.x, values[0]), bisectCenter(field.y, values[1])];
    const at = `${formatAxisValue(across, field.x[column])}, ${formatAxisValue(up, field.y[row])}`;
    const value = field.values[row][column];
    return `${value === null ? (layer === 'reachable' ? 'out of reach' : 'none') : formatNumber(value)} at ${at}`;
  }

  const layers = namesOf(captions).filter(
    (each) => (each !== 'truth' || layer === 'truth') && (each !== 'reachable' || space.features.length > 0),
  );
  const zooms = axes.some(canZoom);
  if (slice.error) return <QueryStatus query={slice} title="The slice could not be drawn" />;
  return (
    <div className={classes.view} aria-busy={stale}>
      <Chart figure={figure} onPoint={(values) => setReading(read(values))} onPick={select}>
        {(scales) => {
          const region = <ShownRegion axes={axes} view={control.view} frame={scales} />;
          return zooms ? (
            <ZoomSurface frame={scales} control={control}>
              {region}
            </ZoomSurface>
          ) : (
            region
          );
        }}
      </Chart>
      {zooms && <ZoomButtons control={control} />}
      <div className={classes.footer}>
        <NativeSelect
          size="xs"
          className={classes.layer}
          data-layer={layer}
          aria-label="Layer"
          rightSectionWidth={20}
          data={layers.map((value) => ({ value, label: captions[value] }))}
          value={layer}
          onChange={({ currentTarget }) => onLayer(currentTarget.value as Layer)}
        />
        {reading ?? (field && <div dangerouslySetInnerHTML={{ __html: String(fieldKey(field)) }} />)}
        {stale && <Loader flex="none" size={12} color="var(--fw-dimmed)" />}
        <Legend series={figure.series} />
      </div>
    </div>
  );
}
