import { memoize } from 'es-toolkit';
import type { Coefficients } from '../../src-shared/flow.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import { gridOf, snapperOf, spreadOver } from '../../src-shared/problem/grid.ts';
import { leaderOf } from '../../src-shared/problem/operating-points.ts';
import { aerodynamicMargins } from '../../src-shared/problem/point-bounds.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { trimMerit } from './trim-merit.ts';

/** The result at one operating point with these settings; null where there is none to trust. */
type Probe = (settings: Design, point: number, confirm: boolean) => Promise<Coefficients | null>;

interface Trial {
  settings: Design;
  /** How far the point's limits are missed; 0 when they hold. */
  excess: number;
  merit: number;
  confirmed: boolean;
}

/** Values along each axis of the first scan, by the number of axes. */
const SCAN_LEVELS = [0, 9, 5];
const HALVINGS = 4;

/** As designs are judged: within the limits first, and then by the objective. */
function byStanding(one: Trial, other: Trial): number {
  return one.excess - other.excess || other.merit - one.merit;
}

/** Scans the ranges, then closes in on the best trial. Drag is too jagged in these settings for gradients. */
async function trimPoint(problem: Problem, point: number, probe: Probe): Promise<Design> {
  const axes = designSpace(problem).pointVariables[point];
  if (axes.length === 0) return {};
  const alone = { ...problem, points: [{ ...problem.points[point], weight: 1 }] };
  const meritOf = trimMerit(problem, point);
  const tried = new Set<string>();
  const trials: Trial[] = [];
  const rank = async (fresh: Design[], confirmed: boolean): Promise<void> => {
    const results = await Promise.all(fresh.map((settings) => probe(settings, point, confirmed)));
    for (const [place, result] of results.entries()) {
      if (!result) continue;
      const excess = Math.max(0, ...aerodynamicMargins(alone, [result], [result]).map(({ slack }) => -slack));
      trials.push({
        settings: fresh[place],
        excess,
        merit: meritOf(result),
        confirmed,
      });
    }
    // Where no setting meets the limits, the baseline is not made worse by trying to.
    trials.sort(
      trials.some(({ excess }) => excess === 0) ? byStanding : (one, other) => other.merit - one.merit,
    );
  };
  const attempt = async (candidates: Design[]): Promise<void> => {
    const fresh = candidates.filter((settings) => {
      const key = JSON.stringify(settings);
      return !tried.has(key) && tried.add(key);
    });
    await rank(fresh, false);
    // Confirming costs more than solving, so only a trial that leads is confirmed.
    while (trials.length > 0 && !trials[0].confirmed) await rank([trials.splice(0, 1)[0].settings], true);
  };

  const levels = SCAN_LEVELS[axes.length];
  await attempt(gridOf(axes, (axis) => spreadOver(axis, levels)));
  for (let halving = 1; halving <= HALVINGS && trials.length > 0; halving++) {
    const { settings } = trials[0];
    await attempt(
      gridOf(axes, (axis) => {
        const stride = Math.max((axis.max - axis.min) / (levels - 1) / 2 ** halving, axis.step ?? 0);
        return [-stride, 0, stride].map((shift) => snapperOf(axis)(settings[axis.name] + shift));
      }),
    );
  }
  return trials[0]?.settings ?? {};
}

/**
 * A fixed section's best free angles and lifts. Each point has its own, so each is searched alone;
 * one that takes another's angle, once that other is settled.
 */
export async function bestTrim(problem: Problem, probe: Probe): Promise<Design> {
  const trimmed = memoize(async (point: number): Promise<Design> => {
    const leader = leaderOf(problem, point);
    const settled = leader < 0 ? {} : await trimmed(leader);
    return trimPoint(problem, point, (settings, ...rest) => probe({ ...settled, ...settings }, ...rest));
  });
  return Object.assign({}, ...(await Promise.all(problem.points.map((_, point) => trimmed(point)))));
}
