import { type JSX, useDeferredValue } from 'react';
import { evaluationOf, subjectName } from '../../../src-shared/campaign/subject.ts';
import { marksOn, type PolarCurve, type PolarView, solvedCurve } from '../../../src-shared/figure/polar.ts';
import { describeFlow } from '../../../src-shared/problem/describe-point.ts';
import { Panel } from '../../components/Panel.tsx';
import { QueryStatus } from '../../components/States.tsx';
import { useSpace } from '../../open-campaign/derived.ts';
import { PointPicker } from '../../open-campaign/panels/PointPicker.tsx';
import { useCampaign } from '../../open-campaign/store.ts';
import type { PacedQuery } from '../../open-campaign/use-paced-query.ts';
import { PolarPlots } from '../polars/PolarPlots.tsx';
import { usePolars } from '../polars/use-polars.ts';
import classes from './Explore.module.css';
import { allMoved, type Predictions } from './prediction.ts';
import type { Sketch } from './use-sketch.ts';

const PREDICTED_VIEWS: PolarView[] = ['drag', 'lift', 'liftToDrag', 'moment'];
/** Beyond the stall the band would take over the axes. */
const WIDEST_LIFT_SPREAD = 0.15;

interface PredictedPolarsProps {
  sketch: Sketch;
  predicted: PacedQuery<Predictions>;
  point: number;
  onPoint: (point: number) => void;
}

export function PredictedPolars({
  sketch: { origin, design },
  predicted,
  point,
  onPoint,
}: PredictedPolarsProps): JSX.Element {
  const campaign = useCampaign(({ id }) => id);
  const state = useCampaign(({ shown }) => shown);
  const conditions = useSpace().conditions(design);
  const stored = usePolars(origin === null ? [] : [{ campaign, subject: origin }]);
  const data = useDeferredValue(predicted.data);
  const { problem } = state;
  const curves: PolarCurve[] = [];
  if (data) {
    const sweep = data.polars[point].filter(({ spread }) => spread.cl < WIDEST_LIFT_SPREAD);
    curves.push({
      name: 'Predicted, with its spread',
      color: 'predicted',
      dashed: true,
      points: allMoved(sweep),
      marks: marksOn(problem, conditions, point, allMoved(data.points)),
      spread: [allMoved(sweep, -1), allMoved(sweep, 1)],
    });
  }
  if (origin !== null && evaluationOf(state, origin)) {
    const name = `${subjectName(origin)}, as evaluated`;
    curves.push({ name, color: 'baseline', ...solvedCurve(state, origin, point, stored.found[0]) });
  }
  const remark =
    data && curves[0].points.length === 0
      ? 'This flow is outside the range of the prior, so no curve is drawn.'
      : "The bundled prior predicts this, without the campaign's results.";
  return (
    <Panel
      title="Predicted polar"
      note={describeFlow(conditions[point])}
      actions={<PointPicker problem={problem} value={point} onChange={onPoint} />}
      flush
      className={classes.polars}
    >
      <QueryStatus query={{ ...predicted, data }} title="No prediction" />
      {data && !predicted.error && <PolarPlots curves={curves} views={PREDICTED_VIEWS} remark={remark} />}
    </Panel>
  );
}
