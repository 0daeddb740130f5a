import { minIndex } from 'd3-array';
import { round, uniq } from 'es-toolkit';
import { samplesIn } from '../../../src-shared/band.ts';
import {
  type Coefficients,
  type FlowCase,
  isSolved,
  isTrusted,
  type PointResult,
  reynoldsAt,
} from '../../../src-shared/flow.ts';
import { tidy } from '../../../src-shared/formats/numbers.ts';
import type { BoundaryLayer, PointLayers, SurfaceLayer } from '../../../src-shared/layer/layer.ts';
import { solveBriefly } from './brief-solve.ts';
import { PANELLINGS } from './confirmation.ts';
import type { Runner } from './ladder.ts';
import type { LayerNode } from './output.ts';
import type { Answer } from './run.ts';

/** A layer that is further than this from the result belongs to another solution. That of drag is a share. */
const TOLERANCE = { cd: 0.12, cl: 0.03, alpha: 0.5 };

function isOfSolution(layer: BoundaryLayer, { alpha, cl, cd }: Coefficients): boolean {
  return (
    Math.abs(layer.cd / cd - 1) <= TOLERANCE.cd &&
    Math.abs(layer.cl - cl) <= TOLERANCE.cl &&
    Math.abs(layer.alpha - alpha) <= TOLERANCE.alpha
  );
}

/** `nodes` run from the nose to the tail. */
function surfaceLayer(nodes: LayerNode[], transition = 1): SurfaceLayer {
  const { momentumThickness, speed, shapeFactor } = nodes[nodes.length - 1];
  return {
    x: nodes.map(({ x }) => round(x, 4)),
    friction: nodes.map(({ friction }) => round(friction, 5)),
    shapeFactor: nodes.map(({ shapeFactor }) => round(shapeFactor, 2)),
    transition,
    wakeDrag: tidy(2 * momentumThickness * Math.abs(speed) ** ((shapeFactor + 5) / 2), 4),
  };
}

function layerIn({ point, layer }: Answer): BoundaryLayer | null {
  if (!isSolved(point) || point.cdp === undefined || !layer?.length) return null;
  if (!layer.every((node) => Object.values(node).every(Number.isFinite) && node.momentumThickness >= 0))
    return null;
  const nose = minIndex(layer, ({ x }) => x);
  const { alpha, cl, cd, cdp } = point;
  const upper = surfaceLayer(layer.slice(0, nose + 1).reverse(), point.transitionTop);
  const lower = surfaceLayer(layer.slice(nose), point.transitionBottom);
  return upper.wakeDrag > 0 && lower.wakeDrag > 0 ? { alpha, cl, cd, cdp, upper, lower } : null;
}

/** The layers behind a result, solved again: for a band, at every other sample. */
export async function solveLayers(
  run: Runner,
  { section, flow }: FlowCase,
  result: PointResult,
): Promise<PointLayers> {
  if (!isTrusted(result)) return [];
  const wanted = samplesIn(result).filter((_, place) => place % 2 === 0);
  const found = new Map<Coefficients, BoundaryLayer>();
  const own = result.panellings?.find(({ cd }) => cd === result.cd)?.panels ?? [];
  // The lift is known, and so is the Reynolds number that goes with it.
  const atFixedReynolds = { section, flow: { ...flow, reScaling: 'fixed' as const } };
  const panellings = uniq([own, ...PANELLINGS].flat()).slice(0, PANELLINGS.length);
  const ways = [
    // A band's ends are its hardest parts, so the attempts start from each in turn.
    ...panellings.map((panels, attempt) => ({ panels, attempt, fromTop: attempt % 2 === 1 })),
    // At a low Reynolds number every way up from a small angle may fail, so the last starts cold.
    { panels: panellings[0], attempt: 0, fromTop: true },
  ];
  for (const { fromTop, ...way } of ways) {
    const missing = wanted.filter((sample) => !found.has(sample));
    if (missing.length === 0) break;
    const samples = fromTop ? missing.toReversed() : missing;
    // Where the lift curve folds back, an angle has several lifts. But an angle converges more readily.
    const given = fromTop ? 'alpha' : flow.given;
    const steps = samples.map((sample) => ({
      given,
      value: sample[given],
      re: reynoldsAt(flow, sample.cl) ?? flow.re,
      layer: true,
    }));
    const answers = await solveBriefly(run, atFixedReynolds, steps, way);
    for (const [place, layer] of answers.map(layerIn).entries()) {
      if (layer && isOfSolution(layer, samples[place])) found.set(samples[place], layer);
    }
  }
  return wanted.flatMap((sample) => found.get(sample) ?? []);
}
