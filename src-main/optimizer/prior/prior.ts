import type { Condition } from '../../../src-shared/flow.ts';
import { type AtAngle, atAngle } from './at-angle.ts';
import { atLift } from './at-lift.ts';
import type { Prediction, Prior } from './contract.ts';
import type { Model } from './model.ts';
import { type OuterFlow, outerFlow } from './outer-flow.ts';

/** Keeps Re finite at zero lift when Re sqrt(CL) is held. */
const LEAST_LIFT = 0.01;

function reynoldsAt(condition: Condition, cl: number): number {
  return condition.reScaling === 'fixed' ? condition.re : condition.re / Math.sqrt(Math.max(cl, LEAST_LIFT));
}

function predictPoint(evaluate: AtAngle, flow: OuterFlow, condition: Condition): Prediction {
  const { given, value, re, reScaling } = condition;
  if (given === 'cl') return atLift(evaluate, { flow, condition, re: reynoldsAt(condition, value) }, value);
  const first = evaluate({ flow, condition, alpha: value, re });
  if (reScaling === 'fixed') return first;
  // Lift hardly depends on Re, so one more pass settles both.
  return evaluate({ flow, condition, alpha: value, re: reynoldsAt(condition, first.cl) });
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
        return predictPoint(evaluate, flow, condition);
      });
    },
  };
}
