import type { Stall } from '../../src-main/optimizer/prior/stall.ts';
import type { Coefficients } from '../../src-shared/flow.ts';

/** A solution whose log CD lies this far below both of its neighbours' is false. */
const FALSE_DIP = 0.15;
/** In degrees: the least angle of a stall, how long its peak must hold, and the widest gap that may hide one. */
const PEAK = { least: 2, holds: 2, widestGap: 4.1 };
/** A fall in lift beyond this is a jump, through which no parabola is drawn. */
const JUMP = 0.08;
/** For each degree. A sweep that was lost on a lift curve flatter than this had reached its peak. */
const FLAT = 0.015;

/** Leaves out the solutions whose drag is too low to be true. */
export function withoutFalse<Point extends Coefficients>(points: Point[], re: number): Point[] {
  const laminarPlate = (2 * 1.328) / Math.sqrt(re);
  return points.filter(({ cd }, index) => {
    const around = Math.min(points[index - 1]?.cd ?? 0, points[index + 1]?.cd ?? 0);
    return cd > laminarPlate && cd > around * Math.exp(-FALSE_DIP);
  });
}

/** The first peak of lift that holds for 2 degrees. Null where the sweep does not show it. */
export function stallOf(points: Coefficients[]): Stall | null {
  const place = points.findIndex(
    ({ alpha, cl }, index) =>
      alpha > PEAK.least &&
      points
        .slice(index + 1)
        .every((later, count) => later.cl <= cl || (count > 0 && later.alpha > alpha + PEAK.holds)),
  );
  if (place < 1) return null;
  const [below, top, above] = points.slice(place - 1, place + 2);
  const atTop = { clMax: top.cl, stallAlpha: top.alpha };
  const rise = (top.cl - below.cl) / (top.alpha - below.alpha);
  if (rise <= 0) return null;
  if (!above || above.alpha - top.alpha > PEAK.widestGap) return rise < FLAT ? atTop : null;
  if (top.cl - above.cl > JUMP) return atTop;
  const fall = (top.cl - above.cl) / (above.alpha - top.alpha);
  const bend = (rise + fall) / (above.alpha - below.alpha);
  const slope = rise - bend * (top.alpha - below.alpha);
  return { clMax: top.cl + slope ** 2 / (4 * bend), stallAlpha: top.alpha + slope / (2 * bend) };
}
