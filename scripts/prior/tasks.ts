import type { Prior } from '../../src-main/optimizer/prior/contract.ts';
import type { Surfaces } from '../../src-shared/airfoil/section.ts';
import type { Condition } from '../../src-shared/flow.ts';
import type { Output } from '../../src-shared/measures/point.ts';
import { type Random, uniform } from '../../src-shared/random.ts';
import { logUniform, mostly, pick } from './draw.ts';
import type { Latitude } from './latitude.ts';

/** The least mean log CD over some conditions, within limits. */
export interface Task {
  conditions: Condition[];
  wanted: Output[][];
  limits: { point: number; output: Output; least: number }[];
  /** The flow in which XFOIL is to sweep the result. */
  swept: Condition;
}

/** A range of lift that a designer might ask of this section, with limits a little beyond what it gives now. */
export function drawTask(
  random: Random,
  prior: Prior,
  start: Surfaces,
  setting: Condition,
  latitude: Latitude,
): Task {
  const [{ clMax = 1 }] = prior.predict(start, [setting], [['clMax']]);
  const highest = clMax * mostly(random, [0.4, 0.9], [0.2, 1]);
  const lowest = Math.max(-0.2, highest - mostly(random, [0.2, 0.8], [0, 1.2]));
  const reScaling = lowest > 0.1 && random() < 0.3 ? 'sqrt-cl' : 'fixed';
  const clean = [0, 1 / 3, 2 / 3, 1].map(
    (share): Condition => ({
      ...setting,
      reScaling,
      given: 'cl',
      value: lowest + share * (highest - lowest),
    }),
  );
  const rough: Condition = { ...setting, ncrit: uniform(random, 3, 9), tripTop: 0.05, tripBottom: 0.05 };
  const hasRough = random() < (setting.re > 1e6 ? 0.3 : 0.05);
  const conditions = hasRough ? [...clean, { ...rough, given: 'cl' as const, value: 0.85 * highest }] : clean;

  const now = prior.predict(start, conditions);
  const top = clean.length - 1;
  const limits: Task['limits'] = [];
  if (random() < 0.55) {
    const least = pick(random, [
      [3, () => now[1].cm + uniform(random, -0.04, 0.04)],
      [1, () => uniform(random, -0.03, 0.04)],
    ]);
    limits.push({ point: 0, output: 'cm', least }, { point: top, output: 'cm', least });
  }
  if (random() < 0.4)
    limits.push({ point: top, output: 'clMax', least: clMax + uniform(random, -0.1, 0.25) });
  if (random() < 0.2) {
    const least = Math.min(...now.map(({ cpMin = 0 }) => cpMin)) * logUniform(random, ...latitude.suction);
    limits.push({ point: 0, output: 'cpMin', least }, { point: top, output: 'cpMin', least });
  }
  const wanted = conditions.map((_, point) =>
    limits.filter((limit) => limit.point === point).map(({ output }) => output),
  );
  const re = setting.re / (reScaling === 'fixed' ? 1 : Math.sqrt(uniform(random, lowest, highest)));
  return { conditions, wanted, limits, swept: hasRough && random() < 0.4 ? rough : { ...setting, re } };
}
