import { pairs } from 'd3-array';
import { maxBy, minBy, upperFirst } from 'es-toolkit';
import { samplesIn } from '../../../src-shared/band.ts';
import { bandValues, type Setting } from '../../../src-shared/claims/effect.ts';
import { siteName } from '../../../src-shared/claims/words.ts';
import type { Coefficients, Performance } from '../../../src-shared/flow.ts';
import { formatOfChord, formatPercent, sentences } from '../../../src-shared/format.ts';
import {
  type BoundaryLayer,
  type FlowFeatures,
  flowFeatures,
  type PointLayers,
  SIDES,
  type Side,
} from '../../../src-shared/layer/layer.ts';
import { describeSurface, LAMINAR_THROUGHOUT } from '../../../src-shared/layer/words.ts';
import { formatMeasure } from '../../../src-shared/measures/measure.ts';
import { OUTPUTS } from '../../../src-shared/measures/point.ts';
import type { Problem } from '../../../src-shared/problem/schema.ts';
import { type SiteResult, siteResults } from './sites.ts';

const TRANSITION = { upper: 'transitionTop', lower: 'transitionBottom' } as const;
/** Of the chord. A shorter bubble or separation is no cause of drag worth naming. */
const NOTABLE = { bubble: 0.08, separation: 0.03 };
/** Between two neighbours of a band, transition that moves this far with this much more drag is a bucket's corner. */
const CORNER = { jump: 0.15, rise: 0.04 };
/** In degrees, and as a share of CD: a layer further than this from a result is of another flow, or another solution. */
const SAME_SOLVE = { alpha: 0.3, cd: 0.1 };

const drag = (cd: number): string => formatMeasure(OUTPUTS.cd, cd);
const station = (x: number): string => formatOfChord(x, 0);

function against({ own, reference }: SiteResult): string {
  if (!reference) return `CD ${drag(own.cd)}`;
  const change = own.cd / reference.cd - 1;
  return `CD ${drag(own.cd)}, ${formatPercent(Math.abs(change), 1)} ${change > 0 ? 'above' : 'below'} the baseline's`;
}

function ranked(problem: Problem, result: SiteResult, rank: 'weakest' | 'strongest'): string {
  const words = result.reference
    ? `It is ${rank}`
    : `Its drag is ${rank === 'weakest' ? 'highest' : 'lowest'}`;
  return `${words} at ${siteName(problem, result.site)}: ${against(result)}`;
}

function layerAt({ site, own }: SiteResult, layers: PointLayers[] | null): BoundaryLayer | null {
  const nearest = minBy(layers?.[site.point] ?? [], ({ alpha }) => Math.abs(alpha - own.alpha));
  const isSame =
    nearest &&
    Math.abs(nearest.alpha - own.alpha) <= SAME_SOLVE.alpha &&
    Math.abs(nearest.cd / own.cd - 1) <= SAME_SOLVE.cd;
  return isSame ? nearest : null;
}

/** What a result alone says of the layer. */
function transitions(result: Coefficients): string | null {
  const [upper, lower] = SIDES.map((side) => {
    const x = result[TRANSITION[side]];
    if (x === undefined) return null;
    return x < LAMINAR_THROUGHOUT ? `has its transition at ${station(x)}` : 'is laminar to the tail';
  });
  return upper && lower && `There the upper surface ${upper}, and the lower ${lower}`;
}

/** The longest stretch of reversed flow on a surface that is worth naming. */
function reversedFlow(features: FlowFeatures, side: Side): { words: string; length: number } | null {
  const { separation, bubbles } = features[side];
  if (separation && separation.to - separation.from >= NOTABLE.separation) {
    const length = separation.to - separation.from;
    return { words: `the ${side} layer is separated over the last ${station(length)}`, length: 1 + length };
  }
  const length = Math.max(0, ...bubbles.map(({ from, to }) => to - from));
  return length >= NOTABLE.bubble
    ? { words: `the ${side} surface has a bubble ${station(length)} long`, length }
    : null;
}

function diagnosis(layer: BoundaryLayer): string {
  const features = flowFeatures(layer);
  const [side, other] = SIDES.toSorted((one, another) => features[another].drag - features[one].drag);
  const share = (part: number): string => formatPercent(part / layer.cd);
  const earlier = features[side].transition <= features[other].transition ? side : other;
  const turbulent = 1 - features[earlier].transition;
  const reversed = reversedFlow(features, side) ?? reversedFlow(features, other);
  const friction =
    turbulent >= NOTABLE.bubble && `the ${earlier} layer is turbulent over ${station(turbulent)}`;
  const cause =
    features.pressureDrag > features.frictionDrag
      ? [`Pressure drag is ${share(features.pressureDrag)} of it`, reversed?.words || friction]
      : [`Skin friction is ${share(features.frictionDrag)} of it`, friction || reversed?.words];
  return sentences(
    `There the ${side} surface makes ${share(features[side].drag)} of the drag (${describeSurface(features[side])}), and the ${other} the rest (${describeSurface(features[other])})`,
    cause.filter(Boolean).join(', and '),
  );
}

/** The worst reversed flow at any other site, if it is worse than at the one that was described. */
function troubleElsewhere(
  problem: Problem,
  results: SiteResult[],
  told: SiteResult,
  layers: PointLayers[] | null,
): string | null {
  const found = results.flatMap((result) => {
    const layer = layerAt(result, layers);
    return SIDES.flatMap((side) => {
      const reversed = layer && reversedFlow(flowFeatures(layer), side);
      return reversed ? { result, ...reversed } : [];
    });
  });
  const worst = maxBy(found, ({ length }) => length);
  return worst && worst.result !== told ? `At ${siteName(problem, worst.result.site)} ${worst.words}` : null;
}

/** The sharpest corner of a drag bucket inside a band, where transition runs towards the nose. */
function bucketCorner(problem: Problem, points: readonly Performance[]): string | null {
  const steps = bandValues(problem).flatMap((values, point) => {
    const samples = values.map((at, sample) => ({
      site: { point, at },
      ...samplesIn(points[point])[sample],
    }));
    return [...pairs(samples), ...pairs(samples.toReversed())].flatMap(([from, to]) =>
      SIDES.map((side) => {
        const [aft, forward] = [from, to].map((sample) => sample[TRANSITION[side]] ?? Number.NaN);
        return { side, from, to, aft, forward, rise: to.cd / from.cd - 1 };
      }),
    );
  });
  const corners = steps.filter(
    ({ aft, forward, rise }) => aft - forward >= CORNER.jump && rise >= CORNER.rise,
  );
  const corner = maxBy(corners, ({ rise }) => rise);
  if (!corner) return null;
  const { side, from, to, aft, forward, rise } = corner;
  return `${upperFirst(side)} transition runs forward from ${station(aft)} to ${station(forward)} between ${siteName(problem, from.site)} and ${siteName(problem, to.site)}, and CD rises ${formatPercent(rise)}: a corner of the drag bucket`;
}

function stall(problem: Problem, points: readonly Performance[]): string | null {
  const point = points.findIndex(({ clMax, stallAlpha }) => clMax !== undefined && stallAlpha !== undefined);
  if (point < 0) return null;
  const { clMax, stallAlpha } = points[point];
  const where = problem.points.length > 1 ? ` in the flow of ${siteName(problem, { point })}` : '';
  return `It stalls at α ${formatMeasure({ ...OUTPUTS.stallAlpha, decimals: 1 }, stallAlpha)}° with CLmax ${formatMeasure(OUTPUTS.clMax, clMax)}${where}`;
}

/** Where a design loses most, and what its flow does there. Without `layers` it says only what the results show. */
export function describeFlow(
  setting: Setting,
  points: readonly Performance[],
  layers: PointLayers[] | null,
): string {
  const { problem } = setting;
  const results = siteResults(setting, points).sort((one, other) => other.burden - one.burden);
  const [weakest, strongest] = [results[0], results[results.length - 1]];
  const layer = layerAt(weakest, layers);
  return sentences(
    weakest === strongest
      ? `At ${siteName(problem, weakest.site)} it has ${against(weakest)}`
      : ranked(problem, weakest, 'weakest'),
    layer ? diagnosis(layer) : transitions(weakest.own),
    weakest !== strongest && ranked(problem, strongest, 'strongest'),
    troubleElsewhere(problem, results, weakest, layers),
    bucketCorner(problem, points),
    stall(problem, points),
  );
}
