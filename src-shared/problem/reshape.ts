import { greatest, rollups, sum } from 'd3-array';
import type { Design, DesignSpace } from './design.ts';
import { midway, type Wish } from './wish.ts';
import { type Step, stepsTowards } from './wish-steps.ts';

export interface Reshaped {
  /** Snapped, and within the geometric limits unless they leave no shape at all. */
  design: Design;
  /** The label of the limit that kept it short of what was asked, if it fell short. */
  stoppedBy: string | null;
}

/** What stops a change where no limit of the problem does. */
const STOPS = { bounds: 'The bounds of the shape', smoothness: 'Smoothness' };

/** A miss of this share of the way counts as none. */
const CLOSE = 0.02;
const BISECTIONS = 10;

function brokenLimit(space: DesignSpace, design: Design): string | null {
  return space.geometricMargins(design).find(({ slack }) => slack < 0)?.label ?? null;
}

/** As far along the straight way from an admitted design to a snapped one as the limits allow. */
export function advance(space: DesignSpace, from: Design, to: Design): Reshaped {
  if (space.admits(to)) return { design: to, stoppedBy: null };
  let [inside, outside] = [from, to];
  for (let halving = 0; halving < BISECTIONS; halving++) {
    const middle = space.snap(midway(space, inside, outside));
    if (space.admits(middle)) inside = middle;
    else outside = middle;
  }
  return { design: inside, stoppedBy: brokenLimit(space, outside) };
}

/** The limit that pushed back hardest on a step. */
function blame({ pushes, isAtBounds }: Step): string {
  const byLimit = rollups(
    pushes(),
    (rows) => sum(rows, ({ force }) => force),
    ({ label }) => label,
  );
  const [limit, force] = greatest(byLimit, ([, total]) => total) ?? ['', 0];
  if (force > 0) return limit;
  return isAtBounds ? STOPS.bounds : STOPS.smoothness;
}

/** The smoothest change of a free form that grants a wish within the geometric limits, or as much of it as they allow. */
export function reshape(space: DesignSpace, design: Design, wish: Wish): Reshaped {
  const start = space.repair(design);
  if (!start) return { design, stoppedBy: brokenLimit(space, design) };
  let best: Reshaped = { design: start, stoppedBy: null };
  let leastMiss = 1;
  for (const step of stepsTowards(space, start, wish)) {
    const reached = advance(space, start, space.snap(step.design));
    const miss = step.missOf(reached.design);
    const stoppedBy = miss > CLOSE ? (reached.stoppedBy ?? blame(step)) : null;
    // A later step is the smoother one, so it wins a near tie.
    if (miss <= leastMiss + CLOSE) best = { design: reached.design, stoppedBy };
    else if (best.design === start) best.stoppedBy = stoppedBy;
    leastMiss = Math.min(leastMiss, miss);
  }
  return best;
}
