import { type JSX, useState } from 'react';
import { sectionOf, subjectName } from '../../../src-shared/campaign/subject.ts';
import { describeLimits, LIMIT_COLUMNS, type Limit } from '../../../src-shared/figure/limits.ts';
import type { Outline } from '../../../src-shared/figure/section.ts';
import type { Design } from '../../../src-shared/problem/design.ts';
import { aerodynamicMargins } from '../../../src-shared/problem/point-bounds.ts';
import { countTargets, marginsToTargets } from '../../../src-shared/problem/targets.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { SectionDrawing } from '../../chart/SectionDrawing.tsx';
import { DataTable } from '../../components/DataTable.tsx';
import { Panel } from '../../components/Panel.tsx';
import { useParam, useSpace } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { type PacedQuery, usePacedQuery } from '../../open-campaign/use-paced-query.ts';
import { Bench } from '../Bench.tsx';
import { Controls } from './Controls.tsx';
import classes from './Explore.module.css';
import { PredictedPoints } from './PredictedPoints.tsx';
import { PredictedPolars } from './PredictedPolars.tsx';
import { allMoved, type Predictions } from './prediction.ts';
import { useSketch } from './use-sketch.ts';

function usePrediction(design: Design): PacedQuery<Predictions> {
  const param = useParam();
  const queryFn = (): Promise<Predictions> => unwrap(campaignApi.predict.$post({ param, json: { design } }));
  return usePacedQuery({ queryKey: ['prediction', param, design], queryFn });
}

export function Explore(): JSX.Element {
  const space = useSpace();
  const state = useCampaign(({ shown }) => shown);
  const sketch = useSketch();
  const { design, origin, start } = sketch;
  const [point, setPoint] = useState(0);
  const predicted = usePrediction(design);
  const atStart = usePrediction(start);
  const points = predicted.data?.points ?? [];

  const predictedBy = (marginsOf: typeof aerodynamicMargins): Limit[] =>
    (points.length > 0 ? marginsOf(state.problem, allMoved(points), state.baseline?.points ?? null) : [])
      // A bound that is the baseline's own is unknown until that has a result.
      .filter(({ bound }) => !Number.isNaN(bound))
      .map((margin) => ({ ...margin, predicted: true }));
  const [aerodynamic, targets] = [aerodynamicMargins, marginsToTargets].map(predictedBy);
  const limits = [...aerodynamic, ...space.geometricMargins(design)];
  const note = [
    describeLimits(limits),
    countTargets(targets),
    aerodynamic.length + targets.length > 0 && '≈ marks a prediction',
  ];
  const outlines: Outline[] = [
    {
      name: 'Your sketch, unsolved',
      section: space.cases(design)[point].section,
      color: 'predicted',
      dashed: true,
      filled: true,
      camberLine: true,
    },
  ];
  if (origin !== null) {
    const { section } = sectionOf(state, origin, point);
    outlines.unshift({ name: subjectName(origin), section, color: 'baseline', faint: true });
  }
  return (
    <Bench className={classes.explore}>
      <Controls sketch={sketch} />
      <Panel title="Section" note={space.label(design)}>
        <SectionDrawing label="Your sketch, over the design that it started from" outlines={outlines} />
      </Panel>
      <PredictedPoints
        sketch={{ design, points }}
        origin={{ design: start, points: atStart.stale ? [] : (atStart.data?.points ?? []) }}
        moved={sketch.moved}
      />
      <Panel title="Limits" note={note.filter(Boolean).join('; ')} flush scroll className={classes.limits}>
        <DataTable
          rows={[...limits, ...targets]}
          columns={LIMIT_COLUMNS}
          empty="There is no limit to show."
        />
      </Panel>
      <PredictedPolars sketch={sketch} predicted={predicted} point={point} onPoint={setPoint} />
    </Bench>
  );
}
