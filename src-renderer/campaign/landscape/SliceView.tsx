import { Loader } from '@mantine/core';
import { bisectCenter } from 'd3-array';
import { clamp } from 'es-toolkit';
import { type JSX, useMemo, useState } from 'react';
import type { Point } from '../../../src-shared/airfoil/section.ts';
import type { Frame } from '../../../src-shared/figure/frame.ts';
import { landscapeFigure, NEXT_MARK, resultMarks } from '../../../src-shared/figure/results.ts';
import { fieldKey } from '../../../src-shared/figure/svg.ts';
import { formatAxisValue, formatNumber } from '../../../src-shared/format.ts';
import type { Axis, Design } from '../../../src-shared/problem/design.ts';
import { Chart } from '../../chart/Chart.tsx';
import { Legend } from '../../chart/Legend.tsx';
import { QueryStatus } from '../../components/States.tsx';
import { useObjectiveSymbol, useSpace, valueOn } from '../../open-campaign/derived.ts';
import { answerable, changeDraft } from '../../open-campaign/draft.ts';
import { useCampaign, useCampaignStore } from '../../open-campaign/store.ts';
import { regionShown, useNextDesign } from '../review/live-shortlist.tsx';
import classes from './Landscape.module.css';
import { RegionBox } from './RegionBox.tsx';
import { type Layer, useField } from './use-field.ts';

const CAPTIONS: Record<Layer, (symbol: string) => string> = {
  mean: (symbol) => `Predicted ${symbol}`,
  sd: (symbol) => `σ of predicted ${symbol}`,
  improvement: () => 'Expected improvement',
  truth: (symbol) => `True ${symbol}, looked up`,
};

function ShownRegion({ axes, frame }: { axes: [Axis, Axis]; frame: Frame }): JSX.Element | null {
  const store = useCampaignStore();
  const region = useCampaign(regionShown);
  const editable = useCampaign((campaign) => answerable(campaign) !== null);
  if (!editable && Object.keys(region).length === 0) return null;
  const onChange = editable ? (next: typeof region) => changeDraft(store, { region: next }) : undefined;
  return <RegionBox region={region} axes={axes} frame={frame} onChange={onChange} />;
}

interface SliceViewProps {
  axes: [Axis, Axis];
  layer: Layer;
  reference: Design;
}

/** The field on the plane, with every observation projected onto it. */
export function SliceView({ axes, layer, reference }: SliceViewProps): JSX.Element {
  const space = useSpace();
  const observations = useCampaign(({ shown }) => shown.observations);
  const best = useCampaign(({ shown }) => shown.best);
  const selected = useCampaign((campaign) => campaign.selected);
  const select = useCampaign((campaign) => campaign.select);
  const next = useNextDesign();
  const caption = CAPTIONS[layer](useObjectiveSymbol());
  const [across, up] = axes;
  const frame = Object.fromEntries(
    axes.flatMap(({ kind, name, min, max }) => (kind === 'feature' ? [[name, { min, max }]] : [])),
  );
  const slice = useField({ x: across.name, y: up.name, reference, frame }, layer, caption);
  const { data: field, stale } = slice;
  const [reading, setReading] = useState<string | null>(null);

  const figure = useMemo(() => {
    const on = (axis: Axis, design: Design): number =>
      clamp(valueOn(space, design, axis.name), axis.min, axis.max);
    const placeOf = (design: Design): Point => [on(axes[0], design), on(axes[1], design)];
    const marks = resultMarks({ observations, best }, selected, ({ design }) => placeOf(design));
    if (next) marks.push({ ...NEXT_MARK, points: [placeOf(next)] });
    return landscapeFigure(caption, axes, field, marks);
  }, [space, observations, best, selected, next, caption, axes, field]);

  function read(values: Point | null): string | null {
    if (!values || !field) return null;
    const [column, row] = [bisectCenter(field.x, values[0]), bisectCenter(field.y, values[1])];
    const at = `${formatAxisValue(across, field.x[column])}, ${formatAxisValue(up, field.y[row])}`;
    const value = field.values[row][column];
    return `${value === null ? 'none' : formatNumber(value)} at ${at}`;
  }

  if (slice.error) return <QueryStatus query={slice} title="The slice could not be drawn" />;
  return (
    <div className={classes.view} aria-busy={stale}>
      <Chart figure={figure} onPoint={(values) => setReading(read(values))} onPick={select}>
        {(scales) => <ShownRegion axes={axes} frame={scales} />}
      </Chart>
      <div className={classes.footer}>
        <b data-layer={layer}>{caption}</b>
        {reading ?? (field && <div dangerouslySetInnerHTML={{ __html: String(fieldKey(field)) }} />)}
        {stale && <Loader flex="none" size={12} color="var(--fw-dimmed)" />}
        <Legend series={figure.series} />
      </div>
    </div>
  );
}
