import { memoize } from 'es-toolkit';
import { meanOver, samplesOf } from '../../../src-shared/band.ts';
import { type Condition, type Flap, reynoldsAt } from '../../../src-shared/flow.ts';
import { OUTPUTS, pressureOutputs } from '../../../src-shared/measures/point.ts';
import type { Prediction } from '../../../src-shared/measures/prediction.ts';
import { type AtAngle, atAngle } from './at-angle.ts';
import { alongLifts, atLift } from './at-lift.ts';
import { atStall } from './at-stall.ts';
import type { Prior } from './contract.ts';
import type { Model } from './model.ts';
import { type OuterFlow, outerFlow, RADIANS_PER_DEGREE } from './outer-flow.ts';
import { pressureAt } from './pressure.ts';

/** Keeps Re finite at zero lift when Re sqrt(CL) is held. */
const LEAST_LIFT = 0.01;

function finiteReynolds(condition: Condition, cl: number): number {
  return reynoldsAt(condition, Math.max(cl, LEAST_LIFT)) ?? condition.re;
}

function atAlpha(evaluate: AtAngle, flow: OuterFlow, condition: Condition, alpha: number): Prediction {
  const first = evaluate({ flow, condition, alpha, re: condition.re });
  if (condition.reScaling === 'fixed') return first;
  // Lift hardly depends on Re, so one more pass settles both.
  const second = evaluate({ flow, condition, alpha, re: finiteReynolds(condition, first.cl) });
  return reynoldsAt(condition, second.cl) === null ? { ...second, convergence: 0 } : second;
}

/** A search asks for the same few bands again and again. */
const valuesAlong = memoize((condition: Condition) => samplesOf(condition).map(({ value }) => value), {
  getCacheKey: ({ band }: Condition) => `${band?.from} ${band?.to}`,
});

/** The samples of a condition that follows no other. */
function sweep(evaluate: AtAngle, flow: OuterFlow, condition: Condition): Prediction[] {
  const values = condition.band ? valuesAlong(condition) : [condition.value];
  if (condition.given === 'alpha') return values.map((alpha) => atAlpha(evaluate, flow, condition, alpha));
  const lifts = values.map((cl) => ({ flow, condition, re: finiteReynolds(condition, cl), cl }));
  return lifts.length > 1 ? alongLifts(evaluate, lifts) : [atLift(evaluate, lifts[0])];
}

/** The means over a band, which solves if its hardest sample does. */
function together(samples: Prediction[]): Prediction {
  if (samples.length === 1) return samples[0];
  const meansOf = <Values extends object>(rows: Values[]): Values => {
    const means = { ...rows[0] };
    for (const name in means) {
      if (typeof means[name] === 'number')
        Reflect.set(
          means,
          name,
          meanOver(rows, (row) => Number(row[name])),
        );
    }
    return means;
  };
  return {
    ...meansOf(samples),
    spread: meansOf(samples.map(({ spread }) => spread)),
    convergence: Math.min(...samples.map(({ convergence }) => convergence)),
    samples,
  };
}

export function priorOf(model: Model): Prior {
  const evaluate = atAngle(model);
  return {
    version: model.version,
    predict(surfaces, conditions, wanted = []) {
      const flows = new Map<string, OuterFlow>();
      const flowWith = (flap: Flap | null): OuterFlow => {
        const key = flap ? `${flap.hinge} ${flap.angle}` : '';
        return flows.get(key) ?? (flows.set(key, outerFlow(surfaces, flap)).get(key) as OuterFlow);
      };
      const swept = (condition: Condition): Prediction[] => {
        const { alphaOf, flap } = condition;
        if (!alphaOf) return sweep(evaluate, flowWith(flap), condition);
        return swept(alphaOf).map(({ alpha, convergence }) => {
          const own = atAlpha(evaluate, flowWith(flap), condition, alpha);
          return { ...own, convergence: Math.min(convergence, own.convergence) };
        });
      };
      return conditions.map((condition, point) => {
        const [flow, samples] = [flowWith(condition.flap), swept(condition)];
        for (const sample of samples)
          Object.assign(sample, pressureOutputs(pressureAt(flow, sample.cl, condition.mach), condition.flap));
        if (wanted[point]?.some((output) => OUTPUTS[output].atStall)) {
          const curve = (alpha: number): Prediction => atAlpha(evaluate, flow, condition, alpha);
          const { stall, spread } = atStall(curve, flow.zeroLiftAngle / RADIANS_PER_DEGREE);
          for (const sample of samples)
            Object.assign(sample, stall, { spread: { ...sample.spread, ...spread } });
        }
        return together(samples);
      });
    },
  };
}
