import { deviation, extent, greatest, sum } from 'd3-array';
import type { AxisEffect, Survey } from '../../src-shared/campaign/forecast.ts';
import { usesPrior } from '../../src-shared/campaign/method.ts';
import { handleNamed } from '../../src-shared/claims/change.ts';
import { tidy } from '../../src-shared/formats/numbers.ts';
import { SHAPE_MEASURES, type ShapeMeasureName } from '../../src-shared/measures/shape.ts';
import type { Axis } from '../../src-shared/problem/design.ts';
import { snapperOf, spreadOver } from '../../src-shared/problem/grid.ts';
import { constraintsOf } from '../../src-shared/problem/limits.ts';
import type { Bounds } from '../../src-shared/problem/region.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import type { Acquisition } from './acquisition.ts';
import type { DesignVector } from './design-vector.ts';
import type { TrainingData } from './model/training-data.ts';
import { type CandidateSearch, candidateOf } from './search/candidate-search.ts';
import { variety, vectorsOf } from './search/ranking.ts';
import { subjectOf } from './trials.ts';

const PROMISING = 12;
/** Designs with less than this share of the highest expected improvement do not widen the region. */
const LEAST_PROMISE = 0.05;
/** The room left around the promising designs on a continuous axis, as a share of its span. */
const ROOM = 0.06;
const PROFILE_POINTS = 9;
/** A free form's region also holds the solved designs whose objective is within this share of the best's. */
const NEARLY_BEST = 0.02;

export function surveyOf(search: CandidateSearch): Survey {
  const { acquisition } = search;
  const { known, space } = acquisition.data;
  const leading = variety(search.ranked(), PROMISING);
  const promising = vectorsOf(
    leading.filter(({ score }, rank) => rank < 4 || score >= leading[0].score + Math.log(LEAST_PROMISE)),
  );
  const axes = space.designs.designerAxes;
  const whole = {
    mostPromising: leading.length > 0 ? candidateOf(leading[0], 'ei') : null,
    usesPrior: usesPrior(known.method),
  };
  const region = Object.fromEntries(
    axes.map((axis) => [
      axis.name,
      acquisition.isFreeForm ? stepAround(acquisition.data, axis, promising) : boundsAround(axis, promising),
    ]),
  );
  return space.isAroundBaseline
    ? { ...whole, region, effects: [], subject: subjectOf(acquisition.data)?.index }
    : { ...whole, region, effects: effectsOf(acquisition, axes) };
}

function valueOn({ kind, name }: Axis, x: DesignVector): number {
  return (kind === 'feature' ? x.measures : x.design)[name];
}

function boundsAround(axis: Axis, xs: DesignVector[]): Bounds {
  const [min = axis.min, max = axis.max] = extent(xs, (x) => valueOn(axis, x));
  if (axis.step !== undefined) return { min, max };
  const span = axis.max - axis.min;
  const scale = 10 ** (2 - Math.floor(Math.log10(span)));
  return {
    min: Math.min(min, Math.max(axis.min, Math.floor((min - ROOM * span) * scale) / scale)),
    max: Math.max(max, Math.min(axis.max, Math.ceil((max + ROOM * span) * scale) / scale)),
  };
}

/**
 * A free form's options lie close together, and bounds around them alone would say nothing. These also hold the
 * designs that did about as well as the best, and one step of the lever beyond them all, within the brief's limits.
 */
function stepAround(
  { known, space, solved, best, focus }: TrainingData,
  axis: Axis,
  promising: DesignVector[],
): Bounds {
  const good = solved.filter(
    ({ objective, miss }) => best && miss === 0 && Math.abs(objective / best.objective - 1) <= NEARLY_BEST,
  );
  const [low = 0, high = 0] = extent([focus, ...promising, ...good.map(({ x }) => x)], (x) =>
    valueOn(axis, x),
  );
  const { step } = handleNamed(space.designs, axis.name);
  const { min, max } =
    axis.kind === 'variable' ? axis : allowed(known.problem, axis.name as ShapeMeasureName);
  const grain = axis.step ?? 10 ** Math.floor(Math.log10(step / 3));
  return {
    min: Math.min(low, Math.max(min, tidy(Math.floor((low - step) / grain) * grain))),
    max: Math.max(high, Math.min(max, tidy(Math.ceil((high + step) / grain) * grain))),
  };
}

/** In the feature's unit. Finding the span that it can reach would cost far more. */
function allowed(problem: Problem, name: ShapeMeasureName): Bounds {
  const { factor = 1, range } = SHAPE_MEASURES[name];
  const { min = range.min, max = range.max } = constraintsOf(problem)[name] ?? {};
  return { min: tidy(factor * min), max: tidy(factor * max) };
}

/** An axis's importance is its share of how much the predicted objective varies along the axes. */
function effectsOf(acquisition: Acquisition, axes: Axis[]): AxisEffect[] {
  const { space, focus } = acquisition.data;
  const effects = axes.map((axis) => {
    const moved = spreadOver(axis, PROFILE_POINTS).map((value) =>
      space.nearest(space.designs.moveTo(focus.design, { [axis.name]: value })),
    );
    const profile = acquisition.evaluate([focus, ...moved]);
    const allowed = profile.filter(({ x }) => x === focus || x.admitted);
    const peak = greatest(allowed, ({ mean }) => acquisition.sign * mean)?.x ?? focus;
    return {
      axis: axis.name,
      importance: deviation(profile, ({ mean }) => mean) ?? 0,
      peak: axis.step === undefined ? valueOn(axis, peak) : snapperOf(axis)(valueOn(axis, peak)),
    };
  });
  const total = sum(effects, ({ importance }) => importance);
  return effects
    .map((effect) => ({ ...effect, importance: total > 0 ? effect.importance / total : 1 / effects.length }))
    .sort((first, second) => second.importance - first.importance);
}
