import type { Estimate } from '../../src-shared/campaign/forecast.ts';
import { addScaled, scaled } from '../../src-shared/numerics/vector.ts';
import type { Inequalities } from '../../src-shared/problem/design.ts';
import type { Acquisition } from './acquisition.ts';
import type { DesignVector } from './design-vector.ts';
import { logExpectedImprovement, logImprovementSlopes } from './gp/normal.ts';
import type { EstimateGradient } from './model/model.ts';
import { meetsLimits, type TrainingData } from './model/training-data.ts';
import { TUNING } from './tuning.ts';

/** What a local search maximizes to find designs that an acquisition will like. Gradients are in the unit cube. */
export interface Climb {
  value(x: DesignVector): number;
  gradient(x: DesignVector): Float64Array;
  /** A step that promises less than this ends the search. */
  tolerance?: number;
  /** The outer products of these add up to a guess at the value's sharpest curvature. */
  bends?(x: DesignVector): Float64Array[];
  /** Smooth slacks, which a search meets if it can, but may stop short of. */
  limits?(x: DesignVector): Inequalities;
}

export function climbOf(acquisition: Acquisition): Climb {
  if (!acquisition.isFreeForm) return improvementClimb(acquisition);
  const { optimism } = TUNING.climb;
  return boundClimb(acquisition, optimism[acquisition.data.known.iteration % optimism.length]);
}

/** On the predicted objective alone. */
export function soberClimb(acquisition: Acquisition, clearance?: number): Climb {
  return boundClimb(acquisition, 0, clearance);
}

function chained(total: Float64Array, slopes: Estimate, { mean, sd }: EstimateGradient): Float64Array {
  return addScaled(addScaled(total, slopes.mean, mean), slopes.sd, sd);
}

/** Constrained log expected improvement itself. */
function improvementClimb(acquisition: Acquisition): Climb {
  const { failures, objective: composer, sign } = acquisition;
  return {
    value(x) {
      const { objective, slacks } = acquisition.beliefAt(x);
      const logChance = Math.log(failures.at(x).chance) + composer.logChanceOfAll(slacks);
      return logExpectedImprovement(acquisition.gain(x, objective)) + logChance;
    },
    gradient(x) {
      const { objective, slacks, gradients } = acquisition.beliefAt(x);
      const byGain = logImprovementSlopes(acquisition.gain(x, objective));
      const slopes = [{ ...byGain, mean: sign * byGain.mean }, ...composer.logChanceSlopes(slacks)];
      const ofChance = failures.logChanceGradient(x);
      return gradients().reduce((total, gradient, row) => chained(total, slopes[row], gradient), ofChance);
    },
  };
}

/** In deviations. Tests, and designs that were chosen under other limits, tell nothing of the model's aim. */
function clearanceAfter({ known, tried, solved }: TrainingData): number {
  const { first, later, perMiss, latest } = TUNING.climb.clearance;
  const aimed = new Set(
    tried
      .filter(({ observation }) => observation.chosenBy !== 'test')
      .slice(-latest)
      .flatMap(({ x, observation }) => (observation.index < known.firstUnderBrief ? [] : x)),
  );
  const misses = solved.filter(({ x, miss }) => aimed.has(x) && miss > 0 && Number.isFinite(miss));
  return (solved.some(meetsLimits) ? later : first) + perMiss * misses.length;
}

/**
 * A confidence bound on the objective, with the limits on the flow as constraints. Among many variables the walls
 * that chances put around a limit would stop a quasi-Newton search, whereas it slides along a constraint.
 */
function boundClimb(
  acquisition: Acquisition,
  optimism: number,
  clearance = clearanceAfter(acquisition.data),
): Climb {
  const { failures, sign } = acquisition;
  const solving = TUNING.climb.solving[acquisition.data.solved.length > 0 ? 'later' : 'first'];
  const scale = Math.abs(acquisition.incumbent) || 1;
  const credited = (sd: number): number => optimism * acquisition.promising(sd);
  const extras = (x: DesignVector): number =>
    solving * Math.log(failures.at(x).chance) - acquisition.priceOf(x);
  return {
    tolerance: TUNING.climb.tolerance,
    value(x) {
      const { mean, sd } = acquisition.beliefAt(x).objective;
      return (sign * mean + credited(sd)) / scale + extras(x);
    },
    gradient(x) {
      const { sd } = acquisition.beliefAt(x).objective;
      const bySd = sd > 0 ? optimism * (acquisition.promising(sd) / sd) ** 3 : 0;
      const ofExtras = addScaled(
        scaled(failures.logChanceGradient(x), solving),
        -1,
        acquisition.priceGradient(x),
      );
      return chained(
        ofExtras,
        { mean: sign / scale, sd: bySd / scale },
        acquisition.beliefAt(x).gradients()[0],
      );
    },
    // Drag rises like an exponential as transition runs forward, so where it is steep it also bends.
    bends(x) {
      const { objective, columnGradients } = acquisition.beliefAt(x);
      return objective.effects.map(({ column, slope }) =>
        scaled(
          columnGradients()[column].mean.slice(),
          Math.sqrt((TUNING.climb.bend * Math.abs(slope)) / scale),
        ),
      );
    },
    limits(x) {
      const { slacks, gradients } = acquisition.beliefAt(x);
      return {
        values: slacks.map(({ mean, sd }) => mean - clearance * sd),
        gradients: () =>
          gradients()
            .slice(1)
            .map(({ mean, sd }) => addScaled(mean.slice(), -clearance, sd)),
      };
    },
  };
}
