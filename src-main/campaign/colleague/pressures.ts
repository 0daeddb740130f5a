import type { z } from 'zod';
import { SIDES } from '../../../src-shared/airfoil/section.ts';
import { usesPrior } from '../../../src-shared/campaign/method.ts';
import { conditionsOf } from '../../../src-shared/campaign/subject.ts';
import { type Filed, lookUp } from '../../../src-shared/evaluation.ts';
import type { Pressure } from '../../../src-shared/flow.ts';
import { formatFixed } from '../../../src-shared/format.ts';
import type { Design } from '../../../src-shared/problem/design.ts';
import { type Curves, curveTargetSchema } from '../../../src-shared/problem/drag.ts';
import type { Reshaped } from '../../../src-shared/problem/reshape.ts';
import type { Problem } from '../../../src-shared/problem/schema.ts';
import { paragraphs } from '../../advisor/question.ts';
import { curvesOf, predictedCurves, towardsPressure } from '../../optimizer/sketch.ts';
import { designKey } from '../attachments.ts';
import type { CampaignLog } from '../log.ts';
import type { Named } from './desk.ts';
import { alongChord, type Trace, table } from './views.ts';

function solvedCurves(log: CampaignLog, { subject }: Named, point: number): Curves | null {
  if (subject === null) return null;
  const stored = log.kept<Filed<Pressure>[]>(designKey('pressures', log.state, subject)) ?? [];
  const pressure = lookUp(stored, conditionsOf(log.state, subject))[point];
  return pressure ? curvesOf(pressure) : null;
}

export function describePressures(log: CampaignLog, designs: Named[], point: number): string {
  const traces = designs.flatMap((each) => {
    const solved = solvedCurves(log, each, point);
    const curves =
      solved ??
      (each.design && usesPrior(log.state.method) && predictedCurves(log.state.problem, each.design, point));
    if (!curves) return [];
    return SIDES.map(
      (side): Trace => [`${each.name} ${side}${solved ? '' : ', predicted'}`, (x) => curves(side, x)],
    );
  });
  return alongChord(`Cp at point ${point + 1} (over a band, at its middle)`, traces);
}

/** Claude asks for changes, not values: it sees solved curves, and the prior's error could turn a move round. */
export const pressureChangeSchema = curveTargetSchema
  .omit({ value: true })
  .extend({ change: curveTargetSchema.shape.value.describe('In Cp. Negative is more suction') });
type PressureChange = z.infer<typeof pressureChangeSchema>;

/** A draft whose predicted Cp has changed as wanted, as far as it can, and how far that is. */
export function changePressures(
  problem: Problem,
  from: Design,
  point: number,
  wanted: PressureChange[],
): Reshaped & { reach: string } {
  const before = predictedCurves(problem, from, point);
  const targets = wanted.map(({ side, x, change }) => ({ side, x, value: before(side, x) + change }));
  const reshaped = towardsPressure(problem, from, point, targets);
  const after = predictedCurves(problem, reshaped.design, point);
  const reached: Curves = (side, x) => after(side, x) - before(side, x);
  const rows = wanted.map(({ side, x, change }) => [side, x, change, formatFixed(reached(side, x), 2)]);
  const reach = paragraphs(
    table('Predicted change of Cp at your targets', ['side', 'x/c', 'wanted', 'reached'], rows),
    alongChord(
      `Predicted change of Cp at point ${point + 1}`,
      SIDES.map((side): Trace => [side, (x) => reached(side, x)]),
    ),
  );
  return { ...reshaped, reach };
}
