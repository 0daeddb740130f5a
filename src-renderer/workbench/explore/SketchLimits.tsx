import type { JSX } from 'react';
import { observationAt } from '../../../src-shared/campaign/designs.ts';
import { describeLimits, LIMIT_COLUMNS, type Limit } from '../../../src-shared/figure/limits.ts';
import { isTrusted } from '../../../src-shared/flow.ts';
import { asShown } from '../../../src-shared/problem/margin.ts';
import { aerodynamicMargins } from '../../../src-shared/problem/point-bounds.ts';
import { countTargets, marginsToTargets } from '../../../src-shared/problem/targets.ts';
import { DataTable } from '../../components/DataTable.tsx';
import { Panel } from '../../components/Panel.tsx';
import { useCampaign } from '../../open-campaign/store.ts';
import { allMoved } from './prediction.ts';
import type { Forecast } from './use-sketch.ts';

export function SketchLimits({ forecast }: { forecast: Forecast }): JSX.Element {
  const state = useCampaign(({ shown }) => shown);
  const { space, origin, design, moved, predicted } = forecast;
  // Until it is moved, a solved design is held to its results, and not to the prior's guess at them.
  const solved = !moved && typeof origin === 'number' ? observationAt(state, origin) : null;
  const results =
    solved && !solved.lacks && solved.evaluation.points.every(isTrusted) ? solved.evaluation.points : null;
  const flow = results ?? allMoved(predicted.data?.points ?? []);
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
    <Panel title="Limits" note={note.filter(Boolean).join('; ')} flush scroll>
      <DataTable rows={[...limits, ...targets]} columns={LIMIT_COLUMNS} empty="There is no limit to show." />
    </Panel>
  );
}
