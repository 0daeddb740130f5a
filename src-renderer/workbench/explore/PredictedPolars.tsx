import { NativeSelect } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { type JSX, useState } from 'react';
import { evaluationOf, subjectName } from '../../../src-shared/campaign/subject.ts';
import { marksOn, type PolarCurve, type PolarView, solvedCurve } from '../../../src-shared/figure/polar.ts';
import type { Prediction } from '../../../src-shared/measures/prediction.ts';
import { describeFlow } from '../../../src-shared/problem/describe-point.ts';
import { Panel } from '../../components/Panel.tsx';
import { QueryStatus } from '../../components/States.tsx';
import { useCampaign } from '../../open-campaign/store.ts';
import { PolarPlots } from '../polars/PolarPlots.tsx';
import { usePolars } from '../polars/use-polars.ts';
import { allMoved } from './prediction.ts';
import type { Forecast } from './use-sketch.ts';

const SECOND_VIEWS = {
  lift: 'CL',
  liftToDrag: 'L/D',
  moment: 'CM',
  transition: 'Transition',
} satisfies Partial<Record<PolarView, string>>;
type SecondView = keyof typeof SECOND_VIEWS;
/** Beyond the stall the band would take over the axes. */
const WIDEST_LIFT_SPREAD = 0.15;
/** In milliseconds: a sketch that has not moved for so long is at rest. */
const REST = 400;

function trusted(polar: Prediction[]): Prediction[] {
  return polar.filter(({ spread }) => spread.cl < WIDEST_LIFT_SPREAD);
}

interface PredictedPolarsProps {
  forecast: Forecast;
  /** Of the design that the sketch started from. */
  atStart: Prediction[] | undefined;
  point: number;
}

export function PredictedPolars({ forecast, atStart, point }: PredictedPolarsProps): JSX.Element {
  const { space, origin, design, moved, predicted } = forecast;
  const campaign = useCampaign(({ id }) => id);
  const state = useCampaign(({ shown }) => shown);
  const stored = usePolars(origin === null ? [] : [{ campaign, subject: origin }]);
  const [second, setSecond] = useState<SecondView>('liftToDrag');
  const [rested] = useDebouncedValue(design, REST);
  const conditions = space.conditions(design);
  const { data } = predicted;
  const start = origin === null ? 'Start' : subjectName(origin);
  const curves: PolarCurve[] = [];
  if (data) {
    const sweep = trusted(data.polars[point] ?? []);
    curves.push({
      name: 'Predicted, with its spread',
      color: 'predicted',
      dashed: true,
      points: allMoved(sweep),
      marks: marksOn(state.problem, conditions, point, allMoved(data.points)),
      spread: [allMoved(sweep, -1), allMoved(sweep, 1)],
    });
  }
  if (moved && atStart) {
    const points = allMoved(trusted(atStart));
    curves.push({
      name: `${start}, predicted`,
      color: 'baseline',
      dashed: true,
      faint: true,
      points,
      marks: [],
    });
  }
  if (origin !== null && evaluationOf(state, origin)) {
    const name = `${start}, as evaluated`;
    curves.push({ name, color: 'baseline', ...solvedCurve(state, origin, point, stored.found[0]) });
  }
  const isOutside = data && curves[0].points.length === 0;
  const picker = (
    <NativeSelect
      size="xs"
      aria-label="Second plot"
      data={Object.entries(SECOND_VIEWS).map(([value, label]) => ({ value, label }))}
      value={second}
      onChange={({ currentTarget }) => setSecond(currentTarget.value as SecondView)}
    />
  );
  return (
    <Panel title="Predicted polar" note={describeFlow(conditions[point])} actions={picker} flush>
      <QueryStatus query={predicted} title="No prediction" />
      {data && !predicted.error && (
        <PolarPlots
          curves={curves}
          views={['drag', second]}
          remark={
            isOutside ? 'This flow is outside the range of the prior, so no curve is drawn.' : undefined
          }
          moving={rested !== design}
        />
      )}
    </Panel>
  );
}
