import { meanBy } from 'es-toolkit';
import type { Prior } from '../../src-main/optimizer/prior/contract.ts';
import { type CstShape, cstSection, cstSurfaces } from '../../src-shared/airfoil/cst.ts';
import { fitCst } from '../../src-shared/airfoil/cst-fit.ts';
import { clearance, measureShape } from '../../src-shared/airfoil/features.ts';
import type { Section } from '../../src-shared/airfoil/section.ts';
import type { Condition } from '../../src-shared/flow.ts';
import type { Prediction } from '../../src-shared/measures/prediction.ts';
import { gaussian, type Random, uniform } from '../../src-shared/random.ts';
import { logUniform, mostly, pick } from './draw.ts';

const LEAST_CLEARANCE = 0.015;

/** Moves the weights at random, neighbours partly together. The nose weight moves least. */
export function nudged(random: Random, shape: CstShape, size: number): CstShape {
  const memory = uniform(random, 0, 0.9);
  let move = gaussian(random);
  const weights = Array.from(shape.weights, (weight, index) => {
    move = memory * move + Math.sqrt(1 - memory ** 2) * gaussian(random);
    return weight + size * move * (index === 0 ? 0.4 : 1);
  });
  return { ...shape, weights };
}

interface Task {
  conditions: Condition[];
  cost(prediction: Prediction): number;
}

/** The least drag over a range of lift, or the best glide at one angle. */
function drawTask(random: Random, setting: Condition): Task {
  const lowest = mostly(random, [0, 0.6], [-0.1, 1.3]);
  const span = uniform(random, 0.1, Math.min(1, 1.6 - lowest));
  const atLifts = (shares: number[]): Task => ({
    conditions: shares.map((share) => ({ ...setting, given: 'cl', value: lowest + share * span })),
    cost: ({ logCd }) => logCd,
  });
  return pick(random, [
    [15, () => atLifts([0.5])],
    [20, () => atLifts([0, 1])],
    [50, () => atLifts([0, 0.5, 1])],
    [
      15,
      (): Task => ({
        conditions: [{ ...setting, value: uniform(random, 1, 9) }],
        cost: ({ cl, logCd }) => logCd - Math.log(Math.max(cl, 0.01)),
      }),
    ],
  ]);
}

/**
 * Improves a section for a random task by the prior alone, with a (1+1) evolution strategy. XFOIL's
 * verdict on the result then closes the hole in the network that the search may have found.
 * `angle` is the middle of the task's angles.
 */
export function optimized(
  random: Random,
  prior: Prior,
  start: Section,
  setting: Condition,
): { section: Section; angle: number } {
  const { conditions, cost } = drawTask(random, setting);
  const fitted: CstShape = fitCst(start, Math.round(mostly(random, [5, 8], [3, 10])));
  const thickness = measureShape(cstSurfaces(fitted)).thickness * uniform(random, 0.85, 1);
  const reach = (0.04 + 0.5 * thickness) * uniform(random, 0.6, 2);
  const caution = uniform(random, 0, 1);

  const costOf = (shape: CstShape): number => {
    const surfaces = cstSurfaces(shape);
    const strays = Array.from(shape.weights).some(
      (weight, index) => Math.abs(weight - fitted.weights[index]) > reach,
    );
    if (strays || shape.weights[0] < 0.55 * fitted.weights[0] || clearance(surfaces).value < LEAST_CLEARANCE)
      return Number.POSITIVE_INFINITY;
    const thinness = Math.max(0, 1 - measureShape(surfaces).thickness / thickness);
    const predictions = prior.predict(surfaces, conditions);
    return 3 * thinness + meanBy(predictions, (point) => cost(point) + caution * point.spread.logCd);
  };

  let [best, lowest, size] = [fitted, costOf(fitted), reach / 8];
  for (let trials = logUniform(random, 60, 700); trials > 0; trials--) {
    const trial = nudged(random, best, size);
    const trialCost = costOf(trial);
    // Rechenberg's rule: the step settles where a fifth of the trials succeed.
    size *= trialCost < lowest ? 1.12 : 0.972;
    if (trialCost < lowest) [best, lowest] = [trial, trialCost];
  }
  return {
    section: cstSection(best),
    angle: meanBy(prior.predict(cstSurfaces(best), conditions), ({ alpha }) => alpha),
  };
}
