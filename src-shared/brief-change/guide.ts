import { omit } from 'es-toolkit';
import { namesOf } from '../measures/measure.ts';
import { NAMED_OBJECTIVES } from '../measures/objectives.ts';
import { POINT_MEASURES } from '../measures/point.ts';
import { SHAPE_MEASURES } from '../measures/shape.ts';
import { pointName } from '../problem/operating-points.ts';
import { LIMITED_AT_POINTS, type Problem } from '../problem/schema.ts';
import { UNIT_NAMES } from './arithmetic.ts';

const OF_SHAPE = namesOf(SHAPE_MEASURES).map((name) => `${name} (${SHAPE_MEASURES[name].label})`);
const OF_FLOW = LIMITED_AT_POINTS.map((name) => `${name} (${POINT_MEASURES[name].label})`);

/** Tells a language model how to fill in `briefChangeSchema`. */
export const CHANGE_GUIDE = `How to state a change to the brief. List only what changes; leave other lists empty and unused fields "".
Every value is text. In a value, do no arithmetic and convert no units: write the sum with the figures as they were given, such as "5 mm / 4 in" or "0.97 * 1.31", and the program works it out. It knows + - * / ^ ( ) sqrt and ${UNIT_NAMES.join(' ')}. A unit binds to its number first. So "12 m/s", "90 km/h" and "6000 rpm * 10 cm" are speeds, "3 lb / 4 ft^2" and "45 g/dm^2" are loadings, and "3/8 in" and "(1 + 1/2) in" are lengths. Lengths of the section are fractions of the chord: "0.085", "8.5%", or a length over the chord. Angles are in degrees. "point" is a point's name, or "all".
- limits: "min" and "max" are each a value, "baseline" (the baseline's own value, at the point's flap and the worst over its band; it cannot stand in a sum), "none" (lifts that side) or "" (leaves it). Equal sides ask for exactly that value.
  Of the shape, with no point: ${OF_SHAPE.join(', ')}, and thicknessAt (the depth at station "x").
  Of the flow, at a point and all across its band: ${OF_FLOW.join(', ')}.
  Signs count: a nose-down moment is negative, so "min" bounds it, as it does suction. stallMargin is the degrees from the point up to the stall. clMax and stallAlpha belong to a point's flow, so one point is enough for them: that of the highest lift. Nothing measures how abrupt a stall is; for a gentle one, limit stallAlpha from below, and nothing else.
- settings at a point: cl or alpha (a value, a band "0.2 to 0.6", or "free 0.2 to 0.6" for the optimizer to choose), alphaOf (the point whose angle it takes), re, reScaling ("fixed", or "sqrt-cl" where re is Re sqrt(CL)), mach, ncrit, tripTop and tripBottom (the station of forced transition, or "none"), flap (degrees, positive down, so reflex is negative; or "-2 to 4" for the optimizer to choose; it needs flapHinge), weight (0 for a point that only carries limits), pointObjective (its own in place of the brief's; rarely wanted).
- settings with no point: objective (${NAMED_OBJECTIVES.join(', ')}, or min- or max- before a measure), flapHinge (from the leading edge, so "0.75" for a flap of 25 %), reversalsUpper, reversalsLower, ripplesUpper and ripplesLower (how often curvature may change sign, or turn), freedom (scales how far a free form may move from the baseline), and for NACA shapes the digits m, p and t ("2 to 6").
- duties: the program's calculator sets a point's re and mach from chord and speed, each with its unit. With loading (mass over wing area) it also sets the cl of level flight, and with secondSpeed too, the band of cl between the two speeds, at one Re sqrt(CL). With two speeds and no loading, re is at their middle. Air takes altitude. Water takes temperature ("12 C" or "54 F"), and with depth it sets the cpMin limit of cavitation at the higher speed. Never work out Re or CL yourself.
- addPoints: a new point starts as the flow of the point "like", its lift or angle and its flap included, or with "" at Ncrit 9, Mach 0 and free transition. It copies no limit, target or objective, and its weight is 1. Duties, then settings, then limits apply to it.`;

/** A brief under the names that a change uses. */
export function describeBrief(problem: Problem): string {
  const { shape, objective, constraints } = problem;
  const baseline = typeof shape.baseline === 'object' ? shape.baseline.name : shape.baseline;
  const points = problem.points.map((point, place) => ({
    name: pointName(problem, place),
    ...omit(point, ['name']),
  }));
  return JSON.stringify({ shape: { ...shape, baseline }, objective, points, constraints });
}
