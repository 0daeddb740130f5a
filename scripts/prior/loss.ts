import type { Mirrored } from '../../src-main/optimizer/prior/features.ts';
import { EVEN, ODD, OUTPUT_COUNT } from '../../src-main/optimizer/prior/network.ts';
import type { Target } from './dataset.ts';

/** Student's t with so few degrees of freedom shrugs off XFOIL's occasional jumps. */
const FREEDOM = 4;
/** Drag counts most. Transition is learned because it teaches the network about drag. */
const WEIGHT = { logCd: 1, cl: 0.4, cm: 0.15, transition: 1, convergence: 0.5 };
/** Errors of transition under this many units count as squares, and larger ones by their size. */
const TRANSITION_SCALE = 0.05;

/** Returns one row's loss, and writes its slope with respect to each output. */
export function rowLoss(outputs: Mirrored, row: number, target: Target | null, slopes: Mirrored): number {
  const at = row * OUTPUT_COUNT;
  slopes.even.fill(0, at, at + OUTPUT_COUNT);
  slopes.odd.fill(0, at, at + OUTPUT_COUNT);
  const chance = 1 / (1 + Math.exp(-outputs.even[at + EVEN.convergence]));
  slopes.even[at + EVEN.convergence] = WEIGHT.convergence * (chance - (target ? 1 : 0));
  const surprise = -WEIGHT.convergence * Math.log(target ? chance : 1 - chance);
  if (!target) return surprise;

  const student = (
    part: keyof Mirrored,
    mean: number,
    spread: number,
    wanted: number,
    weight: number,
  ): number => {
    const logSpread = outputs.even[at + spread];
    const precision = Math.exp(-logSpread);
    const z = (outputs[part][at + mean] - wanted) * precision;
    const pull = ((FREEDOM + 1) * z) / (FREEDOM + z * z);
    slopes[part][at + mean] = weight * pull * precision;
    slopes.even[at + spread] = weight * (1 - pull * z);
    return weight * (logSpread + ((FREEDOM + 1) / 2) * Math.log1p((z * z) / FREEDOM));
  };
  const transition = (sign: 1 | -1, wanted: number): number => {
    const error = outputs.even[at + EVEN.transition] + sign * outputs.odd[at + ODD.transition] - wanted;
    const size = Math.sqrt(error * error + TRANSITION_SCALE ** 2);
    slopes.even[at + EVEN.transition] += (WEIGHT.transition * error) / size;
    slopes.odd[at + ODD.transition] += (sign * WEIGHT.transition * error) / size;
    return WEIGHT.transition * size;
  };
  return (
    surprise +
    student('even', EVEN.logCd, EVEN.logCdSpread, target.logCd, WEIGHT.logCd) +
    student('odd', ODD.cl, EVEN.clSpread, target.cl, WEIGHT.cl) +
    student('odd', ODD.cm, EVEN.cmSpread, target.cm, WEIGHT.cm) +
    transition(1, target.transitionTop) +
    transition(-1, target.transitionBottom)
  );
}
