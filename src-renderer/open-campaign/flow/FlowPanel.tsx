import { NativeSelect, SegmentedControl } from '@mantine/core';
import { minBy } from 'es-toolkit';
import { type JSX, type ReactNode, useState } from 'react';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { evaluationOf, sectionOf } from '../../../src-shared/campaign/subject.ts';
import type { Figure } from '../../../src-shared/figure/figure.ts';
import { flowFigure, frictionFigure, shapeFactorFigure } from '../../../src-shared/figure/layer.ts';
import { isTrusted } from '../../../src-shared/flow.ts';
import { formatFixed, formatPercent } from '../../../src-shared/format.ts';
import {
  type BoundaryLayer,
  flowFeatures,
  middleLayer,
  type PointLayers,
} from '../../../src-shared/layer/layer.ts';
import { layerColumns } from '../../../src-shared/layer/words.ts';
import { evaluatorOf } from '../../../src-shared/problem/evaluators.ts';
import { Chart } from '../../chart/Chart.tsx';
import { Legend } from '../../chart/Legend.tsx';
import { Plot } from '../../chart/Plot.tsx';
import { InlineButton } from '../../components/controls.tsx';
import { DataTable } from '../../components/DataTable.tsx';
import { Panel } from '../../components/Panel.tsx';
import { Placeholder } from '../../components/Placeholder.tsx';
import type { Drawn } from '../drawn.ts';
import { PointPicker } from '../panels/PointPicker.tsx';
import { useCampaign } from '../store.ts';
import classes from './Flow.module.css';
import { type Layers, useLayers } from './use-layers.ts';

const VIEWS = ['Section', 'Cf', 'H'] as const;

type Curve = Drawn & { layer: BoundaryLayer; layers: PointLayers };

function whyNone(
  state: CampaignState,
  focus: Drawn | undefined,
  point: number,
  { isBusy, error, solve }: Layers,
  isTried: boolean,
): ReactNode {
  const result = focus && evaluationOf(state, focus.subject)?.points[point];
  if (!focus || !result) return 'The flow appears once a design is solved.';
  if (isTried)
    return isTrusted(result)
      ? 'XFOIL gave no boundary layer here that agrees with the result.'
      : `${focus.name} has no result to trust here.`;
  if (isBusy) return 'Solving the boundary layer…';
  if (!solve) return 'No boundary layer is stored for this design, and replay solves nothing.';
  return (
    <>
      {error ?? 'No boundary layer is stored for this design.'}{' '}
      <InlineButton onClick={solve}>Solve it with XFOIL</InlineButton>
    </>
  );
}

function dragSplit(layer: BoundaryLayer): string {
  const { frictionDrag, upper } = flowFeatures(layer);
  const share = (drag: number): string => formatPercent(drag / layer.cd).replace(' ', '\u00a0');
  return `drag is ${share(frictionDrag)} friction, ${share(upper.drag)} upper`;
}

function Drawing({ figure, isLight }: { figure: Figure; isLight?: boolean }): JSX.Element {
  return (
    <div className={classes.drawing}>
      {isLight ? <Chart figure={figure} /> : <Plot figure={figure} />}
      <Legend series={figure.series} />
    </div>
  );
}

/** A band has a row for each of its layers. */
function DragTable({ curves }: { curves: Curve[] }): JSX.Element {
  const rows = curves.toReversed().flatMap((curve) =>
    curve.layers.map((layer) => ({
      ...curve,
      layer,
      isDrawn: layer === curve.layer && curve.layers.length > 1,
    })),
  );
  type Row = (typeof rows)[number];
  const columns = layerColumns<Row>().map((column) => ({ ...column, strong: ({ isDrawn }: Row) => isDrawn }));
  return (
    <div className={classes.table}>
      <DataTable
        rows={rows}
        columns={[{ title: 'Section', cell: ({ name }) => name.replaceAll(' ', '\u00a0') }, ...columns]}
      />
    </div>
  );
}

interface FlowPanelProps {
  /** The last is in focus. */
  drawn: Drawn[];
  point: number;
  onPoint: (point: number) => void;
  /** In the Steer view, where it shows one light figure at a time. */
  live?: boolean;
  className?: string;
}

/** Transition, bubbles and separation, Cf and H, and the parts of the drag. */
export function FlowPanel({ drawn, point, onPoint, live, className }: FlowPanelProps): JSX.Element {
  const state = useCampaign(({ shown }) => shown);
  const [view, setView] = useState<(typeof VIEWS)[number]>('Section');
  const [picked, pick] = useState<{ point: number; place: number } | null>(null);
  const known = useLayers(drawn.map(({ subject }) => subject));
  const inFocus = known.found.at(-1)?.[point];
  const chosen = (picked?.point === point && inFocus?.[picked.place]) || middleLayer(inFocus);
  const given = state.problem.points[point].cl === undefined ? 'alpha' : 'cl';
  const curves = drawn.flatMap((each, place) => {
    const layers = known.found[place][point] ?? [];
    const layer = chosen && minBy(layers, (other) => Math.abs(other[given] - chosen[given]));
    return layer ? { ...each, layer, layers, section: sectionOf(state, each.subject, point).section } : [];
  });
  const figures = { Section: flowFigure, Cf: frictionFigure, H: shapeFactorFigure };
  const source = evaluatorOf(state.problem).repeatable ? '' : "XFOIL's own: ";
  return (
    <Panel
      title="Flow"
      note={chosen && source + dragSplit(chosen)}
      actions={
        <>
          {live && chosen && (
            <SegmentedControl
              size="xs"
              aria-label="Figure of the flow"
              data={[...VIEWS]}
              value={view}
              onChange={setView}
            />
          )}
          {chosen && inFocus && inFocus.length > 1 && (
            <NativeSelect
              size="xs"
              rightSectionWidth={20}
              aria-label="Place in the band"
              data={inFocus.map(({ cl }, place) => ({
                value: String(place),
                label: `CL ${formatFixed(cl, 2)}`,
              }))}
              value={inFocus.indexOf(chosen)}
              onChange={({ currentTarget }) => pick({ point, place: Number(currentTarget.value) })}
            />
          )}
          <PointPicker problem={state.problem} value={point} onChange={onPoint} />
        </>
      }
      flush
      className={className}
    >
      {!chosen ? (
        <Placeholder>{whyNone(state, drawn.at(-1), point, known, Boolean(inFocus))}</Placeholder>
      ) : live ? (
        <Drawing figure={figures[view](curves)} isLight />
      ) : (
        <>
          <div className={classes.figures}>
            {VIEWS.map((each) => (
              <Drawing key={each} figure={figures[each](curves)} isLight={each === 'Section'} />
            ))}
          </div>
          <DragTable curves={curves} />
        </>
      )}
    </Panel>
  );
}
