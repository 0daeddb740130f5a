import { clearance, measureShape } from '../airfoil/features.ts';
import type { Surfaces } from '../airfoil/section.ts';
import { blankSurfaces } from '../airfoil/surfaces.ts';
import { curvatureBump, stationCurvature, tailCurvature, waviness } from '../airfoil/waviness.ts';
import type { Shape } from '../measures/shape.ts';
import type { Margin } from './design.ts';
import type { Family, Values } from './family.ts';
import { type Constraints, shapeLimits } from './limits.ts';
import { type Bound, boundsOf, marginOf, slackOf } from './margin.ts';

/** What the limits read. One is filled again for every shape, as searches test shapes by the thousand. */
interface Inspection extends Shape {
  curvature: Surfaces;
}

interface Rule {
  bound: Bound;
  read(shape: Inspection): number;
}

export interface GeometricLimits {
  margins(values: Values): Margin[];
  slacks(values: Values): number[];
  admits(values: Values): boolean;
}

const SIDES = ['upper', 'lower'] as const;
/** Of a measure's tolerance. Other tools measure a saved file at its points, and find a peak slightly lower. */
const GUARD_SHARE = 0.2;
/** Clearance is roughly the wedge angle in radians: 0.02 is about a degree. */
const CLEARANCE = { uncrossed: 0.002, buildable: 0.02 };
/** In 1 / chord. A baseline's reversal counts from `counted`; a new one may be `tolerated` deep. */
const REVERSAL = { counted: 0.1, tolerated: 0.05, headroom: 0.01 };
/** More than these are ripples of the file or the fit, which may stay but not deepen. */
const MOST_REVERSALS = 2;
/** In 1 / chord: a bend of 0.5 turns the last 5 % of a surface by 1.4 degrees. */
const TAIL = { tolerated: 0.5, headroom: 0.1 };
/** In 1 / chord: a hump of 0.1 over a third of the chord stands about 0.015 % of the chord proud. */
const BUMP = { tolerated: 0.1, headroom: 0.05 };

function rules(bounds: Bound[], read: Rule['read']): Rule[] {
  return bounds.map((bound) => ({ bound, read }));
}

function statedRules(constraints: Constraints, freeForm: boolean): Rule[] {
  return shapeLimits(constraints).flatMap(({ measure, limit }) => {
    const { factor = 1, tolerance, read } = measure;
    const guard = freeForm ? GUARD_SHARE * tolerance : 0;
    return rules(boundsOf(limit, { ...measure, guard }), (shape) => factor * read(shape));
  });
}

/** For an outline of no family, such as a baseline. NACA 2412 measures 12.003 %, and passes for 12. */
export function meetsStatedLimits(constraints: Constraints, surfaces: Surfaces): boolean {
  const shape = { surfaces, curvature: surfaces, features: measureShape(surfaces) };
  return statedRules(constraints, false).every(({ bound, read }) => slackOf(bound, read(shape)) > -0.005);
}

function clearanceRules(least: number, baseline: Inspection): Rule[] {
  const min = Math.max(CLEARANCE.uncrossed, Math.min(least, 0.8 * clearance(baseline.surfaces).value));
  const bounds = boundsOf({ min }, { label: 'Clearance between the surfaces', unit: '', leastScale: 0.1 });
  return rules(bounds, ({ surfaces }) => clearance(surfaces).value);
}

/**
 * The baseline is credited with what its fit shows, and with what the fit smooths away but every
 * witness shows. One witness would not do: coordinates carry rounding, and a close fit ripples.
 */
function fairnessRules(side: (typeof SIDES)[number], baseline: Inspection, witnesses: Surfaces[]): Rule[] {
  const own = baseline.curvature[side];
  const seen = witnesses.map((surfaces) => stationCurvature(surfaces[side], side, own.slice()));
  const credited = (read: (curvature: Float64Array) => number): number =>
    Math.max(read(own), Math.min(...seen.map(read)));
  const depthBeyond = (allowed: number): number => credited((curvature) => waviness(curvature, allowed));
  let reversals = 0;
  while (reversals < MOST_REVERSALS && depthBeyond(reversals) > REVERSAL.counted) reversals++;
  const deepest = Math.max(REVERSAL.tolerated, waviness(own, reversals) + REVERSAL.headroom);
  const sharpest = Math.max(TAIL.tolerated, credited(tailCurvature) + TAIL.headroom);
  const tallest = Math.max(BUMP.tolerated, credited(curvatureBump) + BUMP.headroom);
  const atMost = (max: number, what: string): Bound[] =>
    boundsOf({ max }, { label: `${what}, ${side} surface`, unit: '1/c', leastScale: 1 });
  return [
    ...rules(atMost(deepest, 'Waviness'), ({ curvature }) => waviness(curvature[side], reversals)),
    ...rules(atMost(tallest, 'Curvature bump'), ({ curvature }) => curvatureBump(curvature[side])),
    ...rules(atMost(sharpest, 'Trailing-edge curvature'), ({ curvature }) => tailCurvature(curvature[side])),
  ];
}

export function geometricLimits(constraints: Constraints, family: Family): GeometricLimits {
  const fair = family.freeForm && constraints.buildable;
  const [surfaces, curvature] = [blankSurfaces(), blankSurfaces()];
  const inspect = (values: Values): Inspection => {
    family.surfaces(values, surfaces);
    if (fair) for (const side of SIDES) stationCurvature(surfaces[side], side, curvature[side]);
    return { surfaces, curvature, features: family.measures(values, surfaces) };
  };

  const baseline = inspect(family.home);
  const all = [
    ...statedRules(constraints, family.freeForm),
    ...(family.freeForm ? clearanceRules(CLEARANCE[fair ? 'buildable' : 'uncrossed'], baseline) : []),
    ...(fair ? SIDES.flatMap((side) => fairnessRules(side, baseline, family.witnesses)) : []),
  ];
  const each = <Result>(values: Values, judge: (bound: Bound, value: number) => Result): Result[] => {
    const shape = inspect(values);
    return all.map(({ bound, read }) => judge(bound, read(shape)));
  };

  return {
    margins: (values) => each(values, marginOf),
    slacks: (values) => each(values, slackOf),
    admits(values) {
      if (all.length === 0) return true;
      const shape = inspect(values);
      return all.every(({ bound, read }) => slackOf(bound, read(shape)) >= 0);
    },
  };
}
