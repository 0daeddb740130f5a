import type { JSX } from 'react';
import type { Figure } from '../../../src-shared/figure/figure.ts';
import { flowFigure, frictionFigure, shapeFactorFigure } from '../../../src-shared/figure/layer.ts';
import { layerColumns } from '../../../src-shared/layer/words.ts';
import { Chart } from '../../chart/Chart.tsx';
import { Legend } from '../../chart/Legend.tsx';
import { Plot } from '../../chart/Plot.tsx';
import { DataTable } from '../../components/DataTable.tsx';
import { Panel } from '../../components/Panel.tsx';
import { Placeholder } from '../../components/Placeholder.tsx';
import type { Drawn } from '../drawn.ts';
import { PointPicker } from '../panels/PointPicker.tsx';
import { useCampaign } from '../store.ts';
import classes from './Flow.module.css';
import { type FlowCurve, useFlow } from './use-flow.tsx';

function Drawing({ figure, isLight }: { figure: Figure; isLight?: boolean }): JSX.Element {
  return (
    <div className={classes.drawing}>
      {isLight ? <Chart figure={figure} /> : <Plot figure={figure} />}
      <Legend series={figure.series} />
    </div>
  );
}

/** A band has a row for each of its layers. */
function DragTable({ curves }: { curves: FlowCurve[] }): JSX.Element {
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
  className?: string;
}

/** Transition, bubbles and separation, Cf and H, and the parts of the drag. */
export function FlowPanel({ drawn, point, onPoint, className }: FlowPanelProps): JSX.Element {
  const problem = useCampaign(({ shown }) => shown.problem);
  const { curves, note, picker, whyNone } = useFlow(drawn, point);
  const actions = (
    <>
      {picker}
      <PointPicker problem={problem} value={point} onChange={onPoint} />
    </>
  );
  return (
    <Panel title="Flow" note={note} actions={actions} flush className={className}>
      {curves.length === 0 ? (
        <Placeholder>{whyNone}</Placeholder>
      ) : (
        <>
          <div className={classes.figures}>
            <Drawing figure={flowFigure(curves)} isLight />
            <Drawing figure={frictionFigure(curves)} />
            <Drawing figure={shapeFactorFigure(curves)} />
          </div>
          <DragTable curves={curves} />
        </>
      )}
    </Panel>
  );
}
