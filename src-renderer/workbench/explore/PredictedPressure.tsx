import { type JSX, memo } from 'react';
import { bySurface } from '../../../src-shared/airfoil/along-surface.ts';
import { subjectName } from '../../../src-shared/campaign/subject.ts';
import { pressureFigure } from '../../../src-shared/figure/section.ts';
import type { Pressure } from '../../../src-shared/flow.ts';
import { formatFixed } from '../../../src-shared/format.ts';
import { describeGiven } from '../../../src-shared/problem/describe-point.ts';
import { leversOf } from '../../../src-shared/problem/levers.ts';
import { Chart } from '../../chart/Chart.tsx';
import { Legend } from '../../chart/Legend.tsx';
import { Panel } from '../../components/Panel.tsx';
import { Placeholder } from '../../components/Placeholder.tsx';
import { PointPicker } from '../../open-campaign/panels/PointPicker.tsx';
import { useCampaign } from '../../open-campaign/store.ts';
import { DragChart, type Draggable } from './DragChart.tsx';
import classes from './Explore.module.css';
import type { Forecast, Sketch } from './use-sketch.ts';

/** Suction is upwards. */
const KEY_STEP = -0.01;

interface PredictedPressureProps {
  forecast: Forecast;
  shape: Sketch['shape'];
  /** Of the design that the sketch started from. */
  atStart: Pressure | undefined;
  point: number;
  onPoint: (point: number) => void;
}

function Curves({
  forecast: { space, origin },
  shape,
  atStart,
  point,
  pressure,
}: Omit<PredictedPressureProps, 'onPoint'> & { pressure: Pressure }): JSX.Element {
  const name = `${origin === null ? 'Start' : subjectName(origin)}, predicted`;
  const figure = pressureFigure([
    ...(atStart ? [{ name, color: 'baseline' as const, dashed: true, faint: true, pressure: atStart }] : []),
    { name: 'Your sketch, predicted', color: 'predicted', dashed: true, pressure },
  ]);
  const drag: Draggable = {
    noun: 'pressure',
    curves: bySurface(pressure.x, pressure.cp),
    step: KEY_STEP,
    format: (value) => `Cp ≈ ${formatFixed(value, 2)}`,
    onDrag: (target) => shape({ kind: 'pressure', point, ...target }),
  };
  return (
    <>
      {leversOf(space).length > 0 ? <DragChart figure={figure} drag={drag} /> : <Chart figure={figure} />}
      <Legend series={figure.series} px="sm" pb={4} />
    </>
  );
}

export const PredictedPressure = memo(({ onPoint, ...drawn }: PredictedPressureProps): JSX.Element => {
  const { forecast, point } = drawn;
  const { space, design, predicted } = forecast;
  const problem = useCampaign(({ shown }) => shown.problem);
  const pressure = predicted.data?.pressures[point];
  const { given, value, alphaOf } = space.conditions(design)[point];
  const where = describeGiven(alphaOf ? problem.points[point] : { [given]: value });
  return (
    <Panel
      title="Predicted pressure"
      note={`at ${where}${leversOf(space).length > 0 ? '; drag a curve' : ''}`}
      actions={<PointPicker problem={problem} value={point} onChange={onPoint} />}
      flush
      className={classes.pressure}
    >
      {pressure ? (
        <Curves {...drawn} pressure={pressure} />
      ) : (
        <Placeholder>{predicted.error?.message ?? ''}</Placeholder>
      )}
    </Panel>
  );
});
