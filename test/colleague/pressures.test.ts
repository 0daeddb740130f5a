import { expect, test } from 'vitest';
import { namedSubject } from '../../src-main/campaign/colleague/desk.ts';
import { aimAt } from '../../src-main/campaign/colleague/pressures.ts';
import { predictDesign } from '../../src-main/optimizer/sketch.ts';
import { bySurface, valueAlong } from '../../src-shared/airfoil/along-surface.ts';
import { conditionsOf } from '../../src-shared/campaign/subject.ts';
import { filed } from '../../src-shared/evaluation.ts';
import { turns, unattended } from './support.ts';

test("a target is a change from the solved curve, so the prior's error cannot turn it round", async () => {
  const state = await (await unattended(turns())).run();
  const origin = namedSubject(state, 0);
  const { x, cp } = predictDesign(state.problem, origin.design).pressures[0];
  const solved = { x, cp: cp.map((value) => value - 0.2) };
  const log = { state, kept: () => filed(conditionsOf(state, 0), [solved]) };
  const predicted = valueAlong(bySurface(x, cp).upper, 0.7);

  const aim = aimAt(log, origin, 0, [{ side: 'upper', x: 0.7, value: predicted - 0.15 }]);
  expect(aim.targets[0].value).toBeCloseTo(predicted + 0.05, 6);
  const shown = (predicted - 0.2).toFixed(2);
  expect(aim.describeReach(origin.design)).toContain(`|${shown}|${shown}\n`);
});
