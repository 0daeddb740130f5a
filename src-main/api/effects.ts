import { uniq, uniqBy } from 'es-toolkit';
import { meanOver, samplesIn } from '../../src-shared/band.ts';
import { bestOrNearest } from '../../src-shared/campaign/nearest.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import type { Performance } from '../../src-shared/flow.ts';
import { formatChange, withUnit } from '../../src-shared/format.ts';
import { formatMeasure } from '../../src-shared/measures/measure.ts';
import { POINT_MEASURES, type PointMeasure } from '../../src-shared/measures/point.ts';
import { coefficientsOf } from '../../src-shared/measures/prediction.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import { labelAt } from '../../src-shared/problem/limits.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { measuresAt, termsOf } from '../../src-shared/problem/terms.ts';
import { bundledPrior } from '../optimizer/prior/bundled.ts';

/** How a change of design is predicted to move one measure. */
export interface Effect {
  /** Such as "CD at Run +1.2 %". */
  words: string;
  /** `change` where neither way is always the better. */
  kind: 'gain' | 'cost' | 'change';
}

interface Move extends Effect {
  label: string;
  /** As a share of the measure's scale. */
  size: number;
}

const MOST_EFFECTS = 2;
/** As a share of a measure's scale. */
const LEAST_NOTICED = 0.01;
/** A designer minds these whether or not the brief names them. */
const ALWAYS_MINDED = [POINT_MEASURES.cm, POINT_MEASURES.clMax];

/** An objective of one term says all that there is to say of its measure. */
function mindedAt(problem: Problem, point: number): PointMeasure[] {
  const [term, ...others] = termsOf(problem);
  return uniq([...measuresAt(problem, point), ...ALWAYS_MINDED]).filter(
    (measure) => others.length > 0 || measure !== term?.measure || point !== term.point,
  );
}

function predicted(problem: Problem, design: Design): Performance[] {
  const space = designSpace(problem);
  const wanted = problem.points.map((_, point) => mindedAt(problem, point).flatMap(({ needs }) => needs));
  return bundledPrior()
    .predict(space.surfaces(design), space.conditions(design), wanted)
    .map((prediction) => coefficientsOf(prediction));
}

function moveOf(problem: Problem, point: number, measure: PointMeasure, pair: Performance[]): Move {
  const [before, after] = pair.map((performance) => meanOver(samplesIn(performance), measure.read));
  const rise = after - before;
  const isRelative = measure.needs.includes('cd');
  // Drag differs from point to point. The rest move much alike everywhere, so their largest move stands for all.
  const label = isRelative ? labelAt(problem, point, measure) : measure.symbol;
  const figure = isRelative
    ? formatChange(rise / Math.abs(before))
    : withUnit(`${rise > 0 ? '+' : ''}${formatMeasure(measure, rise)}`, measure.unit);
  return {
    label,
    words: `${label} ${figure}`,
    kind: measure.better ? (measure.better * rise > 0 ? 'gain' : 'cost') : 'change',
    size: Math.abs(rise) / measure.leastScale,
  };
}

/** The largest cost and the largest gain, and for want of either the largest of the rest. */
function worthSaying(moves: Move[]): Effect[] {
  const noticed = moves
    .filter(({ size }) => size >= LEAST_NOTICED)
    .sort((one, other) => other.size - one.size);
  const tradeOff = ['cost', 'gain'].flatMap((wanted) => noticed.find(({ kind }) => kind === wanted) ?? []);
  return uniqBy([...tradeOff, ...noticed], ({ label }) => label)
    .slice(0, MOST_EFFECTS)
    .map(({ words, kind }) => ({ words, kind }));
}

/**
 * What each design should gain and cost against the best, beside the objective.
 * The prior predicts both sides, so its bias cancels.
 */
export function effectsOf(state: CampaignState, designs: Design[]): Effect[][] {
  const { problem } = state;
  const before = predicted(problem, bestOrNearest(state)?.design ?? designSpace(problem).home);
  return designs.map((design) =>
    worthSaying(
      predicted(problem, design).flatMap((after, point) =>
        mindedAt(problem, point).map((measure) => moveOf(problem, point, measure, [before[point], after])),
      ),
    ),
  );
}
