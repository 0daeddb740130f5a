import { type Condition, reynoldsAt } from '../../../src-shared/flow.ts';
import { pressureOutputs } from '../../../src-shared/measures/point.ts';
import type { Prediction } from '../../../src-shared/measures/prediction.ts';
import { type AtAngle, atAngle } from './at-angle.ts';
import { atLift } from './at-lift.ts';
import type { Prior } from './contract.ts';
import type { Model } from './model.ts';
import { type OuterFlow, outerFlow } from './outer-flow.ts';
import { pressureAt } from './pressure.ts';

/** Keeps Re finite at zero lift when Re sqrt(CL) is held. */
const LEAST_LIFT = 0.01;

function finiteReynolds(condition: Condition, cl: number): number {
  return reynoldsAt(condition, Math.max(cl, LEAST_LIFT)) ?? condition.re;
}

function predictPoint(evaluate: AtAngle, flow: OuterFlow, condition: Condition): Prediction {
  const { given, value, re, reScaling } = condition;
  if (given === 'cl')
    return atLift(evaluate, { flow, condition, re: finiteReynolds(condition, value) }, value);
  const first = evaluate({ flow, condition, alpha: value, re });
  if (reScaling === 'fixed') return first;
  // Lift hardly depends on Re, so one more pass settles both.
  const second = evaluate({ flow, condition, alpha: value, re: finiteReynolds(condition, first.cl) });
  return reynoldsAt(condition, second.cl) === null ? { ...second, convergence: 0 } : second;
}

export function priorOf(model: Model): Prior {
  const evaluate = atAngle(model);
  return {
    version: model.version,
    predict(surfaces, conditions) {
      let flow: OuterFlow | undefined;
      return conditions.map((condition, index) => {
        if (!flow || condition.flap !== conditions[index - 1].flap)
          flow = outerFlow(surfaces, condition.flap);
        const prediction = predictPoint(evaluate, flow, condition);
        return Object.assign(
          prediction,
          pressureOutputs(pressureAt(flow, prediction.cl, condition.mach), condition.flap),
        );
      });
    },
  };
}
