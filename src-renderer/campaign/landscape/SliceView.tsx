import { Loader } from '@mantine/core';
import { bisectCenter } from 'd3-array';
import { clamp } from 'es-toolkit';
import { type JSX, useMemo, useState } from 'react';
import { axisTitle, formatAxisValue, formatNumber } from '../../../src-shared/format.ts';
import type { Axis, Design } from '../../../src-shared/problem/design.ts';
import { snapperOf } from '../../../src-shared/problem/grid.ts';
import { Chart, type ChartAxis, type Frame } from '../../chart/Chart.tsx';
import { type Mark, MarkLegend, Marks, observationMarks, pickedAt } from '../../chart/Marks.tsx';
import { QueryStatus } from '../../components/States.tsx';
import { useObjectiveSymbol, useSpace, valueOn } from '../../open-campaign/derived.ts';
import { answerable, changeDraft } from '../../open-campaign/draft.ts';
import { useCampaign, useCampaignStore } from '../../open-campaign/store.ts';
import { regionShown, useNextDesign } from '../review/live-shortlist.tsx';
import { Cells, ColourKey } from './Field.tsx';
import classes from './Landscape.module.css';
import { RegionBox } from './RegionBox.tsx';
import { type Layer, useField } from './use-field.ts';

const CAPTIONS: Record<Layer, (symbol: string) => string> = {
  mean: (symbol) => `Predicted ${symbol}`,
  sd: (symbol) => `σ of predicted ${symbol}`,
  improvement: () => 'Expected improvement',
  truth: (symbol) => `True ${symbol}, looked up`,
};

function chartAxis(axis: Axis): ChartAxis {
  const half = (axis.step ?? 0) / 2;
  const snap = snapperOf(axis);
  return {
    title: axisTitle(axis),
    domain: [axis.min - half, axis.max + half],
    hasTick:
      axis.step && (axis.max - axis.min) / axis.step < 12 ? (value) => snap(value) === value : undefined,
  };
}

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
  const slice = useField({ x: across.name, y: up.name, reference }, layer);
  const { data: field, stale } = slice;
  const [reading, setReading] = useState<string | null>(null);

  const placeOf = useMemo(() => {
    const on = (axis: Axis, design: Design): number =>
      clamp(valueOn(space, design, axis.name), axis.min, axis.max);
    return ({ design }: { design: Design }) => ({ x: on(across, design), y: on(up, design) });
  }, [space, across, up]);
  const marks = useMemo(
    () => observationMarks(observations, { best, selected }, placeOf),
    [observations, best, selected, placeOf],
  );
  const upcoming: Mark[] = next ? [{ kind: 'next', ...placeOf({ design: next }) }] : [];

  function read(place: [number, number] | null, { x, y }: Frame): string | null {
    if (!place || !field) return null;
    const [column, row] = [
      bisectCenter(field.x, x.invert(place[0])),
      bisectCenter(field.y, y.invert(place[1])),
    ];
    const at = `${formatAxisValue(across, field.x[column])}, ${formatAxisValue(up, field.y[row])}`;
    const value = field.values[row][column];
    return `${value === null ? 'none' : formatNumber(value)} at ${at}`;
  }

  if (slice.error) return <QueryStatus query={slice} title="The slice could not be drawn" />;
  const [x, y] = axes.map(chartAxis);
  return (
    <div className={classes.view} aria-busy={stale}>
      <Chart
        label={`${caption} over ${across.label} and ${up.label}`}
        x={x}
        y={y}
        onPoint={(place, frame) => setReading(read(place, frame))}
        onPick={(place, frame) => select(pickedAt(marks, place, frame))}
      >
        {(frame) => (
          <>
            <g className={classes.cells} transform={`scale(${frame.width} ${frame.height})`}>
              {field && (
                <Cells
                  field={field}
                  left={x.domain[0]}
                  right={x.domain[1]}
                  bottom={y.domain[0]}
                  top={y.domain[1]}
                />
              )}
            </g>
            <Marks marks={marks} frame={frame} />
            <ShownRegion axes={axes} frame={frame} />
            <Marks marks={[...marks.filter(({ kind }) => kind === 'best'), ...upcoming]} frame={frame} />
          </>
        )}
      </Chart>
      <div className={classes.footer}>
        <b data-layer={layer}>{caption}</b>
        {reading ?? (field && <ColourKey field={field} />)}
        {stale && <Loader className={classes.spinner} size={12} color="var(--fw-dimmed)" />}
        <MarkLegend marks={[...marks, ...upcoming]} />
      </div>
    </div>
  );
}
