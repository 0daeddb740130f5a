import { pick } from 'es-toolkit';
import { type JSX, memo, useState } from 'react';
import { useCampaign } from '../../open-campaign/store.ts';
import { Bench } from '../Bench.tsx';
import { Controls } from './Controls.tsx';
import classes from './Explore.module.css';
import { PredictedPoints } from './PredictedPoints.tsx';
import { PredictedPolars } from './PredictedPolars.tsx';
import { PredictedPressure } from './PredictedPressure.tsx';
import type { Predictions } from './prediction.ts';
import { SketchedSection } from './SketchedSection.tsx';
import { SketchLimits } from './SketchLimits.tsx';
import { usePredictions } from './use-predictions.ts';
import { type Forecast, useSketch } from './use-sketch.ts';

interface ResultsProps {
  forecast: Forecast;
  /** Of the design that the sketch started from. */
  atStart: Predictions | undefined;
  point: number;
}

const Results = memo(({ forecast, atStart, point }: ResultsProps): JSX.Element => {
  const { design, start, moved, predicted } = forecast;
  return (
    <>
      <PredictedPolars forecast={forecast} atStart={atStart?.polars[point]} point={point} />
      <PredictedPoints
        sketch={{ design, points: predicted.data?.points ?? [] }}
        origin={{ design: start, points: atStart?.points ?? [] }}
        moved={moved}
      />
      <SketchLimits forecast={forecast} />
    </>
  );
});

export function Explore(): JSX.Element {
  const sketch = useSketch();
  const { forecast, shape } = sketch;
  const [picked, setPoint] = useState(0);
  const point = useCampaign(({ shown }) => Math.min(picked, shown.problem.points.length - 1));
  const { data, stale } = usePredictions(sketch.start);
  const atStart = stale ? undefined : data?.predictions;
  return (
    <Bench className={classes.explore}>
      <Controls sketch={sketch} />
      <SketchedSection
        {...pick(sketch, ['space', 'origin', 'start', 'design', 'moved', 'shape'])}
        point={point}
      />
      <PredictedPressure
        forecast={forecast}
        shape={shape}
        atStart={atStart?.pressures[point]}
        point={point}
        onPoint={setPoint}
      />
      <section className={classes.results} aria-label="Predictions" aria-busy={sketch.stale}>
        <Results forecast={forecast} atStart={atStart} point={point} />
      </section>
    </Bench>
  );
}
