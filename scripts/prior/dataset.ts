import { closureOf, type Tuning } from '../../src-main/optimizer/prior/closure.ts';
import {
  type Case,
  describeCase,
  FEATURE_COUNT,
  type Mirrored,
  mirrored,
} from '../../src-main/optimizer/prior/features.ts';
import { UNIT } from '../../src-main/optimizer/prior/network.ts';
import { outerFlow } from '../../src-main/optimizer/prior/outer-flow.ts';
import type { Coefficients } from '../../src-shared/flow.ts';
import type { Sample } from './samples.ts';

/** What the network should put out, in its own units. */
export interface Target {
  cl: number;
  logCd: number;
  cm: number;
  transitionTop: number;
  transitionBottom: number;
}

export interface Dataset {
  /** A row of features for each point. */
  inputs: Mirrored;
  /** Null where XFOIL gave no confirmed result. */
  targets: (Target | null)[];
}

export function casesOf(samples: Sample[]): { point: Case; result: Coefficients | null }[] {
  return samples.flatMap(({ surfaces, conditions, results }) => {
    const flow = outerFlow(surfaces, conditions[0].flap);
    return conditions.map((condition, index) => ({
      point: { flow, condition, alpha: condition.value, re: condition.re },
      result: results[index],
    }));
  });
}

export function datasetOf(samples: Sample[], tuning: Tuning): Dataset {
  const cases = casesOf(samples);
  const closure = closureOf(tuning);
  const inputs = mirrored(cases.length * FEATURE_COUNT);
  const targets = cases.map(({ point, result }, row) => {
    const theory = describeCase(point, closure, inputs, row);
    return (
      result && {
        cl: (result.cl - theory.cl) / UNIT.cl,
        logCd: (Math.log(result.cd) - theory.logCd) / UNIT.logCd,
        cm: (result.cm - theory.cm) / UNIT.cm,
        transitionTop: (result.transitionTop ?? 1) / UNIT.transition,
        transitionBottom: (result.transitionBottom ?? 1) / UNIT.transition,
      }
    );
  });
  return { inputs, targets };
}
