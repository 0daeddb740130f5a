import { bisectLeft, max, minIndex } from 'd3-array';
import { round } from 'es-toolkit';
import type { LayerNode } from '../../src-main/evaluation/xfoil/output.ts';
import { DEFAULT_PANELS } from '../../src-main/evaluation/xfoil/recipe.ts';
import { type Answer, runXfoil } from '../../src-main/evaluation/xfoil/run.ts';
import { Xfoil } from '../../src-main/evaluation/xfoil.ts';
import { deflectFlap } from '../../src-shared/airfoil/flap.ts';
import { type Section, STATIONS } from '../../src-shared/airfoil/section.ts';
import { type Coefficients, type Condition, isSolved } from '../../src-shared/flow.ts';

/** Of `STATIONS`: where the boundary layer is kept. */
export const LAYER_STATIONS = [3, 5, 7, 9, 12, 15, 18, 21, 24, 27, 30, 33, 36, 39, 42, 45, 48, 52, 56, 60];

/** One surface's boundary layer at `LAYER_STATIONS`. */
export interface SideLayer {
  peakSpeed: number;
  speed: number[];
  logThickness: number[];
  shapeFactor: number[];
}

export interface SweptPoint extends Coefficients {
  upper: SideLayer;
  lower: SideLayer;
}

/** A warm step that needs more is seldom saved by them, and failures are where the time goes. */
const ITERATIONS = 24;
/** In degrees. A sweep ends this far past the peak of lift, but not before the least angle. */
const END = { pastPeak: 2.5, least: 14 };
const MOST_STARTS = 3;

const xfoil = new Xfoil();

/** `nodes` run from the nose to the tail. */
function sideLayer(nodes: LayerNode[], sign: 1 | -1): SideLayer {
  const xs = nodes.map(({ x }) => x);
  const along = (read: (node: LayerNode) => number): number[] =>
    LAYER_STATIONS.map((station) => {
      const x = STATIONS[station] * xs[xs.length - 1];
      const after = bisectLeft(xs, x, 1, xs.length - 1);
      const share = (x - xs[after - 1]) / (xs[after] - xs[after - 1]);
      return round((1 - share) * read(nodes[after - 1]) + share * read(nodes[after]), 3);
    });
  return {
    peakSpeed: max(nodes, ({ speed }) => sign * speed) ?? 0,
    speed: along(({ speed }) => sign * speed),
    logThickness: along(({ momentumThickness }) => Math.log(Math.max(momentumThickness, 1e-6))),
    shapeFactor: along(({ shapeFactor }) => shapeFactor),
  };
}

function pointOf({ point, layer }: Answer): SweptPoint | null {
  if (!isSolved(point) || !layer) return null;
  const nose = minIndex(layer, ({ x }) => x);
  const { status: _, ...coefficients } = point;
  return {
    ...coefficients,
    upper: sideLayer(layer.slice(0, nose + 1).reverse(), 1),
    lower: sideLayer(layer.slice(nose), -1),
  };
}

function progressOf(angles: number[], lifts: (number | null)[]): { stalled: boolean; failures: number } {
  const peak = minIndex(lifts, (lift) => (lift === null ? null : -lift));
  const last = lifts.findLastIndex((lift) => lift !== null);
  return {
    stalled: peak >= 0 && angles[peak] > 3 && angles[last] > angles[peak] + END.pastPeak,
    failures: lifts.length - 1 - last,
  };
}

/**
 * Sweeps up through the stall, each angle starting from the last. Null where XFOIL failed; the angles
 * past the sweep's end are left off.
 */
export async function sweep(
  section: Section,
  setting: Condition,
  angles: number[],
): Promise<(SweptPoint | null)[]> {
  const answers: Answer[] = [];
  const progress = (more: Answer[]): ReturnType<typeof progressOf> =>
    progressOf(
      angles,
      [...answers, ...more].map(({ point }) => (isSolved(point) ? point.cl : null)),
    );
  for (let start = 0; start < MOST_STARTS; start++) {
    const run = await runXfoil(
      await xfoil.check(),
      {
        section: deflectFlap(section, setting.flap),
        stream: setting,
        panels: DEFAULT_PANELS,
        iterations: ITERATIONS,
        steps: angles
          .slice(answers.length)
          .map((value) => ({ given: 'alpha', value, warm: true, layer: true })),
        enough: (more) => {
          const { stalled, failures } = progress(more);
          const reached = angles[answers.length + more.length - 1];
          return stalled ? failures > 0 || reached > END.least : Math.min(failures, more.length) >= 2;
        },
      },
      new AbortController().signal,
    );
    answers.push(...run.answers);
    const { stalled, failures } = progress([]);
    const isLost = failures > 0 && (angles[answers.length - 1] > END.least || failures > 3);
    if (stalled || isLost || answers.length >= angles.length) break;
  }
  return answers.map(pointOf);
}
