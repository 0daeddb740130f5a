import { type JSX, useState } from 'react';
import { observationAt } from '../../../src-shared/campaign/designs.ts';
import { describeLimits, LIMIT_COLUMNS, type Limit } from '../../../src-shared/figure/limits.ts';
import { isTrusted } from '../../../src-shared/flow.ts';
import { asShown } from '../../../src-shared/problem/margin.ts';
import { aerodynamicMargins } from '../../../src-shared/problem/point-bounds.ts';
import { countTargets, marginsToTargets } from '../../../src-shared/problem/targets.ts';
import { DataTable } from '../../components/DataTable.tsx';
import { Panel } from '../../components/Panel.tsx';
import { useCampaign } from '../../open-campaign/store.ts';
import { Bench } from '../Bench.tsx';
import { Controls } from './Controls.tsx';
import classes from './Explore.module.css';
import { PredictedPoints } from './PredictedPoints.tsx';
import { PredictedPolars } from './PredictedPolars.tsx';
import { PredictedPressure } from './PredictedPressure.tsx';
import { allMoved } from './prediction.ts';
import { SketchedSection } from './SketchedSection.tsx';
import { usePredictions } from './use-predictions.ts';
import { useSketch } from './use-sketch.ts';

export function Explore(): JSX.Element {
  const state = useCampaign(({ shown }) => shown);
  const sketch = useSketch();
  const { space, design, start, predicted } = sketch;
  const [picked, setPoint] = useState(0);
  const point = Math.min(picked, state.problem.points.length - 1);
  const { data, stale } = usePredictions(start);
  const atStart = stale ? undefined : data?.predictions;
  const points = predicted.data?.points ?? [];

  // Until it is moved, a solved design is held to its results, and not to the prior's guess at them.
  const solved =
    !sketch.moved && typeof sketch.origin === 'number' ? observationAt(state, sketch.origin) : null;
  const results =
    solved && !solved.lacks && solved.evaluation.points.every(isTrusted) ? solved.evaluation.points : null;
  const flow = results ?? allMoved(points);
  const limitsBy = (marginsOf: typeof aerodynamicMargins): Limit[] =>
    (flow.length > 0 ? marginsOf(state.problem, flow, state.baseline?.points ?? null) : [])
      // A bound that is the baseline's own is unknown until that has a result.
      .filter(({ bound }) => !Number.isNaN(bound))
      .map((margin) => ({ ...margin, predicted: !results }));
  const [aerodynamic, targets] = [aerodynamicMargins, marginsToTargets].map(limitsBy);
  const limits = asShown([...aerodynamic, ...space.geometricMargins(design)]);
  const note = [
    describeLimits(limits),
    countTargets(targets),
    !results && aerodynamic.length + targets.length > 0 && '≈ marks a prediction',
  ];
  return (
    <Bench className={classes.explore}>
      <Controls sketch={sketch} />
      <SketchedSection sketch={sketch} point={point} />
      <PredictedPressure
        sketch={sketch}
        atStart={atStart?.pressures[point]}
        point={point}
        onPoint={setPoint}
      />
      <section className={classes.results} aria-label="Predictions" aria-busy={predicted.stale}>
        <PredictedPolars sketch={sketch} atStart={atStart?.polars[point]} point={point} />
        <PredictedPoints
          sketch={{ design, points }}
          origin={{ design: start, points: atStart?.points ?? [] }}
          moved={sketch.moved}
        />
        <Panel title="Limits" note={note.filter(Boolean).join('; ')} flush scroll>
          <DataTable
            rows={[...limits, ...targets]}
            columns={LIMIT_COLUMNS}
            empty="There is no limit to show."
          />
        </Panel>
      </section>
    </Bench>
  );
}
