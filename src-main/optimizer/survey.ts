import { deviation, extent, greatest, sum } from 'd3-array';
import type { AxisEffect, Survey } from '../../src-shared/campaign/forecast.ts';
import { usesPrior } from '../../src-shared/campaign/method.ts';
import type { Axis } from '../../src-shared/problem/design.ts';
import { snapperOf, spreadOver } from '../../src-shared/problem/grid.ts';
import type { Bounds } from '../../src-shared/problem/region.ts';
import type { Acquisition } from './acquisition.ts';
import type { DesignVector } from './design-vector.ts';
import { type CandidateSearch, candidateOf } from './search/candidate-search.ts';
import { variety, vectorsOf } from './search/ranking.ts';
import type { SearchSpace } from './search-space.ts';

const PROMISING = 12;
/** Designs with less than this share of the highest expected improvement do not widen the region. */
const LEAST_PROMISE = 0.05;
/** The room left around the promising designs on a continuous axis, as a share of its span. */
const ROOM = 0.06;
const PROFILE_POINTS = 9;
/** A share of a feature's span, and the multiples of it that make the feature's profile. */
const SHORT_MOVE = 0.04;
const SHORT_MOVES = [-5, -2.5, -1, 1, 2.5, 5];

export function surveyOf(search: CandidateSearch): Survey {
  const { acquisition } = search;
  const { known, space } = acquisition.data;
  const leading = variety(search.ranked(), PROMISING);
  const promising = vectorsOf(
    leading.filter(({ score }, rank) => rank < 4 || score >= leading[0].score + Math.log(LEAST_PROMISE)),
  );
  const axes = space.designs.designerAxes;
  return {
    region: Object.fromEntries(axes.map((axis) => [axis.name, boundsAround(axis, promising)])),
    mostPromising: leading.length > 0 ? candidateOf(leading[0], 'ei') : null,
    effects: effectsOf(acquisition, axes),
    usesPrior: usesPrior(known.method),
  };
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

/** An axis's importance is its share of how much the predicted objective varies along the axes. */
function effectsOf(acquisition: Acquisition, axes: Axis[]): AxisEffect[] {
  const { space, focus } = acquisition.data;
  const effects = axes.map((axis) => {
    const moved = lineAlong(space, axis, focus);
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

function lineAlong(space: SearchSpace, axis: Axis, through: DesignVector): DesignVector[] {
  const movedTo = (value: number): DesignVector =>
    space.nearest(space.designs.moveTo(through.design, { [axis.name]: value }));
  if (axis.kind === 'variable') return spreadOver(axis, PROFILE_POINTS).map(movedTo);
  // Moving along a feature is costly, so one short move gives the direction for all.
  const value = valueOn(axis, through);
  const { unit } = movedTo(
    value + (value < (axis.min + axis.max) / 2 ? 1 : -1) * SHORT_MOVE * (axis.max - axis.min),
  );
  return SHORT_MOVES.map((times) =>
    space.at(through.unit.map((place, at) => place + times * (unit[at] - place))),
  );
}
