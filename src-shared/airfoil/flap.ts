import type { Flap } from '../flow.ts';
import { contourOf } from './contour.ts';
import { resample } from './resample.ts';
import type { Point, Section } from './section.ts';

const POINT_COUNT = 241;
/** A bend this long holds a few points, so a spline through them does not ring. */
const SHORTEST_BEND = 0.03;
/** The bend's least radius, in half thicknesses: above 1, the surface inside it cannot fold. */
const TIGHTEST_BEND = 1.5;

/**
 * Turns the part behind the hinge, which lies midway between the surfaces. The two parts are joined by
 * a short circular bend, since a panel method converges badly on a corner. The fixed part stays where
 * it is, so alpha and the coefficients still refer to the undeflected chord.
 */
export function deflectFlap(section: Section, flap: Flap | null): Section {
  if (!flap || Math.abs(flap.angle) < 1e-6) return section;
  const { at, reach, length } = contourOf(section);
  const [top, bottom] = [0, length].map((end) => at(reach(flap.hinge, end))[1]);
  const hingeY = (top + bottom) / 2;
  const angle = (flap.angle * Math.PI) / 180;
  const tangent = Math.tan(angle / 2);
  const halfBend = Math.max(SHORTEST_BEND / 2, (TIGHTEST_BEND * (top - bottom) * Math.abs(tangent)) / 2);
  const radius = halfBend / tangent;
  const start = flap.hinge - halfBend;

  return resample(section, POINT_COUNT).map(([x, y]): Point => {
    if (x <= start) return [x, y];
    const withinBend = Math.min(x - start, 2 * halfBend);
    const beyondBend = x - start - withinBend;
    const turn = (angle * withinBend) / (2 * halfBend);
    const arm = radius + y - hingeY;
    return [
      start + arm * Math.sin(turn) + beyondBend * Math.cos(turn),
      hingeY - radius + arm * Math.cos(turn) - beyondBend * Math.sin(turn),
    ];
  });
}
