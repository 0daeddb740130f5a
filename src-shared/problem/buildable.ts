import { max, min } from 'd3-array';
import { clamp, memoize } from 'es-toolkit';
import { COUNTS, THRESHOLDS } from '../airfoil/bending.ts';
import { clearance, measureShape, thicknessAt } from '../airfoil/features.ts';
import { SIDES, type Side, STATION_COUNT, type Surfaces } from '../airfoil/section.ts';
import { countLimit, fairNose, noHook } from './curvature-limits.ts';
import { clearanceLimit, DEGREE, MID_CHORD, rearDepthLimit, taperLimit } from './depth-limits.ts';
import type { Constraints, Interval } from './limits.ts';
import type { Profile, StationLimit } from './profile.ts';

const CLEARANCE = { uncrossed: 0.002, buildable: 0.02 };
/** One hump in a surface's curvature, as a laminar run, a reflex or a loaded rear needs, and a run-out behind it. */
const RIPPLES = 3;
/** The upper surface may turn hollow at the rear. It turns back, as the lower may, only if the baseline's does. */
const REVERSALS = { upper: 1, lower: 2 };
/** Of the baseline's depth. Against NACA 2410, MH 45 keeps 0.64 at 80 % of the chord and 0.32 at the edge. */
const REAR_SHARE = { middle: 0.6, edge: 0.3 };
/** The rear of a section that is thicker than this need be no deeper for it. */
const THICK = 0.15;
/** In degrees, and less for a section that is thinner than `from`. SD7003 and MH 45 have a little over 4. */
const WEDGE = { least: 3.5, from: 0.06 };
/** In 1 / chord. The hollow under a loaded rear grows with the thickness. */
const HOOK = { least: 1.2, perThickness: 12 };
/** A default stays this far below a user's max, so that there is room between them. */
const UNDER_A_MAX = 0.8;
/** The rear's floors rise with a section's thickness by this factor at a time, which a search's aim above them absorbs. */
const RISE = 1.01;

export const UNCROSSED: StationLimit = clearanceLimit(CLEARANCE.uncrossed, 1);

/** How many times as thick as the baseline the job asks its sections to be. */
export function thicknessRatio(
  { thickness, thicknessAt: local = [] }: Constraints,
  baseline: Surfaces,
): number {
  const front = local.filter(({ x }) => x <= MID_CHORD);
  const asked = [
    { ...thickness, own: measureShape(baseline).thickness },
    ...front.map((limit) => ({ ...limit, own: thicknessAt(baseline, limit.x) })),
  ];
  const least = max(asked, ({ min, own }) => (min ? min / own : undefined)) ?? 1;
  return Math.min(least, min(asked, ({ max, own }) => (max ? max / own : undefined)) ?? least);
}

/** The most that a default may ask where the user has a limit of their own. */
function deferring({ min = Infinity, max = Infinity }: Interval = {}): number {
  return Math.min(min, UNDER_A_MAX * max);
}

function rearLimits(constraints: Constraints, baseline: Surfaces, ratio: number): StationLimit[] {
  const { thickness, trailingEdgeAngle } = measureShape(baseline);
  const gap = baseline.upper[STATION_COUNT - 1] - baseline.lower[STATION_COUNT - 1];
  const stated = (constraints.thicknessAt ?? []).filter(({ x }) => x > MID_CHORD);
  const statedAngle = deferring(constraints.trailingEdgeAngle);

  const usualWedge = WEDGE.least * Math.min(1, (ratio * thickness) / WEDGE.from);
  const statedWedges = stated.map((limit) => (deferring(limit) - gap) / (1 - limit.x) / DEGREE);
  const wedge = Math.max(0, Math.min(usualWedge, statedAngle, ...statedWedges));

  const scale = Math.min(ratio, THICK / thickness);
  const usualFloor = (x: number): number =>
    scale * Math.min(REAR_SHARE.middle, REAR_SHARE.edge + 1 - x) * (thicknessAt(baseline, x) - gap * x);
  const kept = Math.min(
    1,
    statedAngle / (scale * REAR_SHARE.edge * Math.max(1, trailingEdgeAngle + gap / DEGREE)),
    ...stated.map((limit) => (deferring(limit) - gap * limit.x) / usualFloor(limit.x)),
  );
  const floor = (x: number): number => Math.max(kept * usualFloor(x), CLEARANCE.uncrossed * (1 - x));
  return [rearDepthLimit(floor, gap), taperLimit(Number(wedge.toFixed(2)))];
}

/**
 * A least thickness below the baseline's lets the rear be thinner only as far as the section is, so a loose
 * one does not bring a thick section with a sliver of a tail.
 */
function rearLimitsInProportion(constraints: Constraints, baseline: Surfaces, ratio: number): StationLimit[] {
  const strictest = rearLimits(constraints, baseline, Math.max(1, ratio));
  if (ratio >= 1) return strictest;
  const { thickness } = measureShape(baseline);
  const after = memoize((rises: number) =>
    rearLimits(constraints, baseline, Math.min(1, ratio * RISE ** rises)),
  );
  const limitsFor = ({ depth }: Profile): StationLimit[] => {
    const own = clamp(Number(max(depth)) / thickness, ratio, RISE);
    return after(Math.floor(Math.log(own / ratio) / Math.log(RISE)));
  };
  return strictest.map(({ bound }, place) => ({
    bound,
    read(profile) {
      const limit = limitsFor(profile)[place];
      return limit.read(profile) + bound.bound - limit.bound.bound;
    },
    inequalities: (near) => limitsFor(near)[place].inequalities(near),
  }));
}

/** What a free form must meet though the problem does not say so. `baseline` is the shape closest to it. */
export function defaultLimits(
  constraints: Constraints,
  baseline: Surfaces,
  profile: Profile,
): StationLimit[] {
  if (!constraints.buildable) return [UNCROSSED];
  const ratio = thicknessRatio(constraints, baseline);
  const usualBend = Math.max(HOOK.least, HOOK.perThickness * ratio * measureShape(baseline).thickness);
  const ripples = (side: Side): StationLimit =>
    countLimit('ripples', side, Math.max(RIPPLES, (constraints.reversals?.[side] ?? 0) - 1));
  const reversals = (side: Side): StationLimit => {
    const own = COUNTS.reversals(profile[side], THRESHOLDS.reversals);
    return countLimit('reversals', side, clamp(own, REVERSALS[side], REVERSALS.lower));
  };
  const apart = Math.min(CLEARANCE.buildable, 0.8 * clearance(baseline).value);
  return [
    ...SIDES.filter((side) => constraints.ripples?.[side] === undefined).map(ripples),
    ...SIDES.filter((side) => constraints.reversals?.[side] === undefined).map(reversals),
    fairNose(),
    ...SIDES.map((side) => noHook(side, usualBend, profile[side])),
    ...rearLimitsInProportion(constraints, baseline, ratio),
    clearanceLimit(Math.max(CLEARANCE.uncrossed, apart), MID_CHORD),
  ];
}
