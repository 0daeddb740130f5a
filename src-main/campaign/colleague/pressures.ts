import { bySurface, valueAlong } from '../../../src-shared/airfoil/along-surface.ts';
import { SIDES } from '../../../src-shared/airfoil/section.ts';
import { usesPrior } from '../../../src-shared/campaign/method.ts';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { conditionsOf } from '../../../src-shared/campaign/subject.ts';
import { type Filed, lookUp } from '../../../src-shared/evaluation.ts';
import type { Pressure } from '../../../src-shared/flow.ts';
import { formatFixed } from '../../../src-shared/format.ts';
import type { Design } from '../../../src-shared/problem/design.ts';
import type { Curves, CurveTarget } from '../../../src-shared/problem/drag.ts';
import { paragraphs } from '../../advisor/question.ts';
import { predictDesign } from '../../optimizer/sketch.ts';
import { designKey } from '../attachments.ts';
import type { CampaignLog } from '../log.ts';
import { type Named, variablesOf } from './desk.ts';
import { alongChord, type Trace, table } from './views.ts';

function curvesOf({ x, cp }: Pressure): Curves {
  const surfaces = bySurface(x, cp);
  return (side, place) => valueAlong(surfaces[side], place);
}

function solvedCurves(log: CampaignLog, { subject }: Named, point: number): Curves | null {
  if (subject === null) return null;
  const stored = log.kept<Filed<Pressure>[]>(designKey('pressures', log.state, subject)) ?? [];
  const pressure = lookUp(stored, conditionsOf(log.state, subject))[point];
  return pressure ? curvesOf(pressure) : null;
}

function predictedCurves({ problem }: CampaignState, design: Design, point: number): Curves {
  return curvesOf(predictDesign(problem, design).pressures[point]);
}

export function describePressures(log: CampaignLog, designs: Named[], point: number): string {
  const traces = designs.flatMap((each) => {
    const solved = solvedCurves(log, each, point);
    const curves =
      solved ??
      (each.design && usesPrior(log.state.method) && predictedCurves(log.state, each.design, point));
    if (!curves) return [];
    return SIDES.map(
      (side): Trace => [`${each.name} ${side}${solved ? '' : ', predicted'}`, (x) => curves(side, x)],
    );
  });
  return alongChord(`Cp at point ${point + 1} (over a band, at its middle)`, traces);
}

interface Aim {
  /** On the prior's curves. */
  targets: CurveTarget[];
  describeReach(draft: Design): string;
}

/**
 * Claude aims by the solved curves, and inverse design steers the prior's. So the prior is asked for the same
 * change, not the same value: its error could otherwise turn a move round.
 */
export function aimAt(log: CampaignLog, origin: Named, point: number, wanted: CurveTarget[]): Aim {
  const { state } = log;
  const predicted = predictedCurves(state, variablesOf(state, origin), point);
  const shown = solvedCurves(log, origin, point) ?? predicted;
  return {
    targets: wanted.map(({ side, x, value }) => ({
      side,
      x,
      value: value + predicted(side, x) - shown(side, x),
    })),
    describeReach(draft) {
      const after = predictedCurves(state, draft, point);
      const reached: Curves = (side, x) => shown(side, x) + after(side, x) - predicted(side, x);
      const rows = wanted.map(({ side, x, value }) => [
        side,
        x,
        value,
        ...[shown, reached].map((curves) => formatFixed(curves(side, x), 2)),
      ]);
      return paragraphs(
        table('Cp at your targets', ['side', 'x/c', 'wanted', origin.name, 'draft, predicted'], rows),
        alongChord(
          `Predicted Cp of the draft at point ${point + 1}`,
          SIDES.map((side): Trace => [side, (x) => reached(side, x)]),
        ),
      );
    },
  };
}
