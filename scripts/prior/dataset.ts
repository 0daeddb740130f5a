import {
  describeCase,
  FEATURE_COUNT,
  type Mirrored,
  mirrored,
} from '../../src-main/optimizer/prior/features.ts';
import { UNIT } from '../../src-main/optimizer/prior/network.ts';
import { outerFlow } from '../../src-main/optimizer/prior/outer-flow.ts';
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

export function datasetOf(samples: Sample[]): Dataset {
  const count = samples.reduce((sum, { conditions }) => sum + conditions.length, 0);
  const inputs = mirrored(count * FEATURE_COUNT);
  const targets: Dataset['targets'] = [];
  for (const { surfaces, conditions, results } of samples) {
    for (const [index, condition] of conditions.entries()) {
      const point = {
        flow: outerFlow(surfaces, condition.flap),
        condition,
        alpha: condition.value,
        re: condition.re,
      };
      const theory = describeCase(point, inputs, targets.length);
      const result = results[index];
      targets.push(
        result
          ? {
              cl: (result.cl - theory.cl) / UNIT.cl,
              logCd: (Math.log(result.cd) - theory.logCd) / UNIT.logCd,
              cm: (result.cm - theory.cm) / UNIT.cm,
              transitionTop: (result.transitionTop ?? 1) / UNIT.transition,
              transitionBottom: (result.transitionBottom ?? 1) / UNIT.transition,
            }
          : null,
      );
    }
  }
  return { inputs, targets };
}
