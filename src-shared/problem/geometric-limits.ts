import { once } from 'es-toolkit';
import { COUNTS, type CountName, curvatureCounts } from '../airfoil/bending.ts';
import { measureShape } from '../airfoil/features.ts';
import { SIDES, type Side } from '../airfoil/section.ts';
import { blankSurfaces } from '../airfoil/surfaces.ts';
import { namesOf } from '../measures/measure.ts';
import type { Shape } from '../measures/shape.ts';
import { jacobian } from '../numerics/jacobian.ts';
import { defaultLimits, UNCROSSED } from './buildable.ts';
import { countLimit } from './curvature-limits.ts';
import type { Baseline, LabelledInequalities, Margin, Pattern } from './design.ts';
import type { Family, Values } from './family.ts';
import { type Constraints, shapeLimits } from './limits.ts';
import { type Bound, boundsOf, marginOf, slackOf } from './margin.ts';
import { heightOf, type Inequality, type Profiler, profilerOf, type StationLimit } from './profile.ts';
import { safeShape } from './repair.ts';

/** One side of a limit on a measure. */
interface Rule {
  bound: Bound;
  read(shape: Shape): number;
}

export interface GeometricLimits {
  margins(values: Values): Margin[];
  admits(values: Values): boolean;
  /** Each gradient has `width` entries, of which the family's variables are the first. */
  inequalities(values: Values, patterns?: Pattern[], width?: number): LabelledInequalities;
  patterns(values: Values): number[][][];
  counts(values: Values): number[];
}

/** Of a measure's tolerance. Other tools measure a saved file at its points, and find a peak slightly lower. */
const GUARD_SHARE = 0.2;

function statedRules(constraints: Constraints, freeForm: boolean): Rule[] {
  return shapeLimits(constraints).flatMap(({ measure, limit }) => {
    const { factor = 1, tolerance, read, readStrictly = read } = measure;
    const guard = freeForm ? GUARD_SHARE * tolerance : 0;
    return boundsOf(limit, { ...measure, guard }).map((bound) => ({
      bound,
      read: (shape: Shape) => factor * (freeForm ? readStrictly(shape, bound.side) : read(shape)),
    }));
  });
}

export function statedCounts(
  constraints: Pick<Constraints, CountName>,
): { name: CountName; side: Side; most: number }[] {
  return namesOf(COUNTS).flatMap((name) =>
    SIDES.flatMap((side) => {
      const most = constraints[name]?.[side];
      return most === undefined ? [] : { name, side, most };
    }),
  );
}

/** The labels of the stated limits that an outline breaks. With the usual `leeway`, NACA 2412, which measures 12.003 %, passes for 12. */
export function statedLimitsBroken(
  constraints: Constraints,
  { section, surfaces }: Pick<Baseline, 'section' | 'surfaces'>,
  leeway = 0.005,
): string[] {
  const shape = { surfaces, features: measureShape(surfaces) };
  const counts = once(() => curvatureCounts(section));
  return [
    ...statedRules(constraints, false).flatMap(({ bound, read }) =>
      slackOf(bound, read(shape)) >= -leeway ? [] : bound.label,
    ),
    ...statedCounts(constraints).flatMap(({ name, side, most }) =>
      counts()[name][side] <= most ? [] : countLimit(name, side, most).bound.label,
    ),
  ];
}

export function geometricLimits(constraints: Constraints, family: Family): GeometricLimits {
  const profiler = profilerOf(family);
  const rules = statedRules(constraints, family.freeForm);
  const counts = statedCounts(constraints).map(({ name, side, most }) => countLimit(name, side, most));
  const along = (defaults: StationLimit[]): GeometricLimits =>
    limitsOf(family, profiler, rules, [...counts, ...defaults]);
  if (!family.freeForm) return along([]);

  const baseline = profiler.profile(family.home);
  const defaults = defaultLimits(constraints, family.surfaces(family.home), baseline);
  const met = defaults.filter(({ bound, read }) => slackOf(bound, read(baseline)) >= 0);
  const limits = along(defaults);
  // Whoever keeps designs too near a baseline to mend its flaws has accepted them.
  const isUnmendable = family.confined && met.length < defaults.length && !safeShape(family, limits);
  return isUnmendable ? along([...met, UNCROSSED]) : limits;
}

function limitsOf(
  family: Family,
  profiler: Profiler,
  rules: Rule[],
  stationLimits: StationLimit[],
): GeometricLimits {
  // One buffer serves every shape, as searches test shapes by the thousand.
  const surfaces = blankSurfaces();
  const ofMeasures = <Result>(values: Values, judge: (bound: Bound, value: number) => Result): Result[] => {
    if (rules.length === 0) return [];
    const shape = { surfaces, features: family.measures(values, family.surfaces(values, surfaces)) };
    return rules.map(({ bound, read }) => judge(bound, read(shape)));
  };
  const ofStations = <Result>(values: Values, judge: (bound: Bound, value: number) => Result): Result[] => {
    if (stationLimits.length === 0) return [];
    const profile = profiler.profile(values);
    return stationLimits.map(({ bound, read }) => judge(bound, read(profile)));
  };
  const counted = stationLimits.filter(({ patterns }) => patterns);
  const isMet = (bound: Bound, value: number): boolean => slackOf(bound, value) >= 0;

  return {
    margins: (values) => [...ofMeasures(values, marginOf), ...ofStations(values, marginOf)],
    admits: (values) => ofMeasures(values, isMet).every(Boolean) && ofStations(values, isMet).every(Boolean),
    patterns: (values) => counted.map((limit) => limit.patterns?.(profiler.profile(values)) ?? []),
    counts: (values) => counted.map((limit) => limit.counts?.(profiler.profile(values)) ?? 0),
    inequalities(values, patterns = [], width = values.length) {
      const point = new Float64Array(width);
      point.set(values);
      const profile = profiler.profile(values);
      const byLimit = stationLimits.map((limit) =>
        limit.inequalities(profile, patterns[counted.indexOf(limit)]),
      );
      const stationed = ([] as Inequality[]).concat(...byLimit);
      const own = (at: Float64Array): Values => at.subarray(0, values.length);
      const slacksOf = (at: Float64Array): number[] => ofMeasures(own(at), slackOf);
      const slacks = slacksOf(point);
      return {
        values: [...slacks, ...stationed.map((inequality) => heightOf(inequality, profile))],
        gradients: () => [
          ...jacobian(slacksOf, point, slacks),
          ...(stationed.length > 0 ? profiler.gradients(own(point), stationed, width) : []),
        ],
        labels: () => [
          ...rules.map(({ bound }) => bound.label),
          ...byLimit.flatMap((rows, limit) => rows.map(() => stationLimits[limit].bound.label)),
        ],
      };
    },
  };
}
