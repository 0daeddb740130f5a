import { BEND_STATIONS, bendAt, curvatureFrom, STENCILS, slopeAt } from '../airfoil/bending.ts';
import { SIDES, type Side, STATION_COUNT, type Surfaces } from '../airfoil/section.ts';
import { blankSurfaces } from '../airfoil/surfaces.ts';
import { jacobian } from '../numerics/jacobian.ts';
import type { Pattern } from './design.ts';
import type { Family, Values } from './family.ts';
import type { Bound } from './margin.ts';

/** A shape station by station: its depth at `STATIONS`, and each surface's curvature at `BEND_STATIONS`. */
export interface Profile extends Record<Side, Float64Array> {
  depth: Float64Array;
}
type Trace = keyof Profile;

/** `offset` + `weight` times a trace's value at a station, less its value at `less`, is to be at least 0. */
export interface Inequality {
  trace: Trace;
  station: number;
  less?: number;
  weight: number;
  offset: number;
}

/** A limit that holds along the chord. People see one number, and a search sees an inequality a station. */
export interface StationLimit {
  bound: Bound;
  read(profile: Profile): number;
  /** As many for any shape. Together they are at least as strict as the bound. */
  inequalities(near: Profile, pattern?: Pattern): Inequality[];
  /** Of a limit on a count: the patterns that meet it by keeping some of this shape's changes. */
  patterns?(near: Profile): number[][];
  /** And the count that adds no ripple to it. */
  counts?(near: Profile): number;
}

export function heightOf({ trace, station, less, weight, offset }: Inequality, profile: Profile): number {
  const values = profile[trace];
  return offset + weight * (values[station] - (less === undefined ? 0 : values[less]));
}

export interface Profiler {
  /** The profile holds until the next call. */
  profile(values: Values): Profile;
  /** Each has `width` entries, of which the family's variables are the first. */
  gradients(values: Values, inequalities: Inequality[], width: number): Float64Array[];
}

const BENDS = BEND_STATIONS.length;
/** Where each trace begins among the terms. A station of a surface has two: its slope and its bend. */
const STARTS = { depth: 0, upper: STATION_COUNT, lower: STATION_COUNT + 2 * BENDS };

export function profilerOf(family: Family): Profiler {
  const surfaces = blankSurfaces();
  const stencils: Surfaces = blankSurfaces(STENCILS.length);
  const fillStencils = family.heightsAt(STENCILS);
  const terms = new Float64Array(STATION_COUNT + 4 * BENDS);
  const profile = { ...blankSurfaces(BENDS), depth: terms.subarray(0, STATION_COUNT) };

  /** All that is linear in the heights. */
  function fillTerms(values: Values): Float64Array {
    const { upper, lower } = family.surfaces(values, surfaces);
    for (let i = 0; i < STATION_COUNT; i++) terms[i] = upper[i] - lower[i];
    fillStencils(values, stencils);
    for (const side of SIDES) {
      const heights = stencils[side];
      for (let i = 0, term = STARTS[side]; i < BENDS; i++, term += 2) {
        terms[term] = slopeAt(heights, i);
        terms[term + 1] = bendAt(heights, i, side);
      }
    }
    return terms;
  }

  function termGradients(values: Values, shift: number): Float64Array[] {
    const read = (at: Values): number[] => Array.from(fillTerms(at));
    return jacobian(read, values, read(values), () => shift);
  }
  // Heights are linear in a free form's weights, so one difference of any size is exact for every shape.
  // It is taken at a fixed one, as its rounding would otherwise make a search depend on what ran before it.
  let constant: Float64Array[] | undefined;

  return {
    profile(values) {
      fillTerms(values);
      for (const side of SIDES) {
        const curvature = profile[side];
        for (let i = 0, term = STARTS[side]; i < BENDS; i++, term += 2)
          curvature[i] = curvatureFrom(terms[term], terms[term + 1]);
      }
      return profile;
    },
    gradients(values, inequalities, width) {
      if (family.freeForm) constant ??= termGradients(family.home, 1);
      const slopes = constant ?? termGradients(values, 1e-6);
      fillTerms(values);
      const all = new Float64Array(inequalities.length * width);
      const addTerm = (from: number, term: number, factor: number): void => {
        const slope = slopes[term];
        for (let axis = 0; axis < slope.length; axis++) all[from + axis] += factor * slope[axis];
      };
      const add = (from: number, trace: Trace, station: number, weight: number): void => {
        const term = trace === 'depth' ? station : STARTS[trace] + 2 * station;
        if (trace === 'depth') {
          addTerm(from, term, weight);
          return;
        }
        const slope = terms[term];
        const perBend = weight * curvatureFrom(slope, 1);
        addTerm(from, term + 1, perBend);
        addTerm(from, term, (-3 * slope * terms[term + 1] * perBend) / (1 + slope * slope));
      };
      return inequalities.map(({ trace, station, less, weight }, row) => {
        add(row * width, trace, station, weight);
        if (less !== undefined) add(row * width, trace, less, -weight);
        return all.subarray(row * width, (row + 1) * width);
      });
    },
  };
}
