import { range } from 'd3-array';
import { round } from 'es-toolkit';
import type { Surfaces } from '../../src-shared/airfoil/section.ts';
import { STATIONS } from '../../src-shared/airfoil/section.ts';
import type { Condition } from '../../src-shared/flow.ts';
import { type Random, uniform } from '../../src-shared/random.ts';
import { logUniform, mostly, pick } from './draw.ts';

const STEEPEST = 26;

/** Everything but the angle, weighted to where glider, UAV and turbine designers work. */
export function drawSetting(random: Random): Condition {
  const re = random() < 0.6 ? logUniform(random, 1e5, 4e6) : logUniform(random, 4e4, 2e7);
  const isTripped = random() < 0.18;
  const trip = (): number =>
    isTripped
      ? pick(random, [
          [1, () => uniform(random, 0.02, 0.15)],
          [1, () => uniform(random, 0.1, 0.95)],
          [1, () => 1],
        ])
      : 1;
  const hasFlap = random() < 0.12;
  return {
    given: 'alpha',
    value: 0,
    re,
    reScaling: 'fixed',
    mach: random() < 0.8 ? 0 : (re > 5e5 ? 0.6 : 0.35) * random() ** 1.5,
    ncrit: mostly(random, [4, 11], [1, 14]),
    tripTop: trip(),
    tripBottom: trip(),
    flap: hasFlap ? { hinge: uniform(random, 0.65, 0.88), angle: mostly(random, [-5, 8], [-12, 18]) } : null,
  };
}

/** The angle at which the flow meets the nose smoothly, by thin-airfoil theory, in degrees. */
export function idealAngle({ upper, lower }: Surfaces): number {
  let sum = 0;
  for (let index = 1; index < STATIONS.length; index++) {
    const rise = (upper[index] + lower[index] - upper[index - 1] - lower[index - 1]) / 2;
    sum += rise / (STATIONS[index] - STATIONS[index - 1]);
  }
  return (180 * sum) / (STATIONS.length - 1) / Math.PI;
}

/** Rising angles to past any stall, to the decimals that XFOIL prints. */
export function drawSweep(random: Random, first: number, steps: [number, number]): number[] {
  return range(first, STEEPEST, uniform(random, ...steps)).map((angle) => round(angle, 2));
}
