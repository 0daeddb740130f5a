import { rollup, sum } from 'd3-array';
import { clamp, mapValues, minBy, uniq } from 'es-toolkit';
import { samplesOf } from '../../src-shared/band.ts';
import type { Estimate } from '../../src-shared/campaign/forecast.ts';
import type { Knowledge } from '../../src-shared/campaign/observation.ts';
import type { Coefficients, Performance } from '../../src-shared/flow.ts';
import { OUTPUTS } from '../../src-shared/measures/point.ts';
import { fromModelled } from '../../src-shared/measures/prediction.ts';
import { addScaled, dot } from '../../src-shared/numerics/vector.ts';
import { objectiveOf, readsShape } from '../../src-shared/problem/objective.ts';
import { operatingPoints } from '../../src-shared/problem/operating-points.ts';
import { termsOf } from '../../src-shared/problem/terms.ts';
import type { DesignVector } from './design-vector.ts';
import { logChancePositive, logChanceSlopes, logExpectedImprovement } from './gp/normal.ts';
import type { EstimateGradient, Model, Posterior } from './model/model.ts';
import type { Solved } from './model/training-data.ts';
import { columnsRead, type Limit, type Slack, slacksOf, type Target } from './slacks.ts';
import { TUNING } from './tuning.ts';

/** The fraction of a standard deviation over which the measures are linearized. */
const NUDGE = 0.01;
const UNKNOWN: Coefficients = { alpha: Number.NaN, cl: Number.NaN, cd: Number.NaN, cm: Number.NaN };

/** How far a value moves with one deviation of a column. */
interface Effect {
  column: number;
  size: number;
  /** For each unit of the column. */
  slope: number;
}

/** A normal belief about a value, and the columns that its doubt comes from. */
export interface Composed extends Estimate {
  effects: Effect[];
  /** The slacks of the targets whose doubt the mean allows for, and how far it moves with each one's deviation. */
  hedges?: { slack: Composed; slope: number }[];
}

/** By how much a slack is expected to lie below 0. */
function expectedMiss({ mean, sd }: Estimate): number {
  return Math.exp(logExpectedImprovement({ mean: -mean, sd }));
}

function densityAtZero({ mean, sd }: Estimate): number {
  return sd > 0 ? Math.exp(-((mean / sd) ** 2) / 2) / Math.sqrt(2 * Math.PI) : 0;
}

/** Composes the problem's measures from a model's columns: the objective, and then each limit's slack. */
export class Objective {
  readonly #limits: Limit[];
  readonly #known: Knowledge;
  readonly #model: Model;
  readonly #targets: Target[];
  /** The columns that the objective reads, apart from its targets. */
  readonly #aimed: number[];
  /** What is given at each sample of a band, which no design changes; null for any other point. */
  readonly #bands: (number[] | null)[];

  constructor(known: Knowledge, model: Model) {
    this.#known = known;
    this.#model = model;
    ({ limits: this.#limits, targets: this.#targets } = slacksOf(known, model.columns));
    const { conditions, neutral } = operatingPoints(known.problem);
    this.#bands = conditions(neutral)
      .map(samplesOf)
      .map((all) => (all.length > 1 ? all.map(({ value }) => value) : null));
    const aimed = termsOf(known.problem).filter(({ aim }) => typeof aim === 'number');
    this.#aimed = uniq(aimed.flatMap(({ measure, point }) => columnsRead(model.columns, measure, point)));
  }

  /** Deviations follow by linearization. */
  at(x: DesignVector, posterior: Posterior): Composed[] {
    const { columns } = this.#model;
    const modelled =
      columns.at(0)?.output === null
        ? { ...posterior[0], effects: [{ column: 0, size: posterior[0].sd, slope: 1 }] }
        : null;
    if (modelled && this.#limits.length === 0) return [modelled];

    const samples = x.conditions.map(({ given, value }, point) =>
      (this.#bands[point] ?? [value]).map((sample) => ({ ...UNKNOWN, [given]: sample })),
    );
    const points: Performance[] = samples.map((all) =>
      all.length > 1 ? { ...UNKNOWN, samples: all } : all[0],
    );
    const place = (column: number, deviations: number): void => {
      const [{ output, point, sample }, { mean, sd }] = [columns[column], posterior[column]];
      if (!output) return;
      const value = fromModelled(output, mean + deviations * sd);
      if (OUTPUTS[output].atStall) for (const each of samples[point]) each[output] = value;
      else samples[point][sample][output] = value;
    };
    for (const column of posterior.keys()) place(column, 0);

    const compose = ({ columns, read, allowance }: Slack): Composed => {
      const mean = read(points);
      const effects = columns.map((column) => {
        place(column, NUDGE);
        const size = (read(points) - mean) / NUDGE;
        place(column, 0);
        return { column, size, slope: size / (posterior[column].sd || 1) };
      });
      return this.#composed(mean - allowance, effects);
    };
    return [modelled ?? this.#score(x, compose), ...this.#limits.map(compose)];
  }

  /**
   * Of what `at` gave. Along a free form's many weights it follows by the chain rule, each effect's slope being
   * taken as constant. Along other axes, which can act on a measure directly, it is differenced on the posterior's tangent.
   */
  gradient(
    x: DesignVector,
    posterior: Posterior,
    found: Composed[],
    columns: EstimateGradient[],
  ): EstimateGradient[] {
    const onTangent = (near: DesignVector): Composed[] => {
      const move = addScaled(near.unit.slice(), -1, x.unit);
      const moved = posterior.map(({ mean, sd }, column) => ({
        mean: mean + dot(columns[column].mean, move),
        sd: sd + dot(columns[column].sd, move),
      }));
      return this.at(near, moved);
    };
    const chained = readsShape(this.#known.problem) ? 0 : x.weightCount;
    const read = (near: DesignVector): number[] =>
      (near === x ? found : onTangent(near)).flatMap(({ mean, sd }) => [mean, sd]);
    const differenced = chained < x.unit.length ? x.gradients(read, chained) : null;
    return found.map((composed, row) => {
      const [mean, sd] = [new Float64Array(x.unit.length), this.#sdGradient(x, composed, columns)];
      for (const { column, slope } of composed.effects) addScaled(mean, slope, columns[column].mean);
      for (const { slack, slope } of composed.hedges ?? [])
        addScaled(mean, slope, this.#sdGradient(x, slack, columns));
      if (differenced) {
        mean.set(differenced[2 * row].subarray(chained), chained);
        sd.set(differenced[2 * row + 1].subarray(chained), chained);
      }
      return { mean, sd };
    });
  }

  #sdGradient(x: DesignVector, { effects, sd }: Composed, columns: EstimateGradient[]): Float64Array {
    const gradient = new Float64Array(x.unit.length);
    for (const effect of sd > 0 ? effects : [])
      addScaled(
        gradient,
        (effect.slope * this.#covariance([{ ...effect, size: 1 }], effects)) / sd,
        columns[effect.column].sd,
      );
    return gradient;
  }

  /** Of a solved design, with the allowance that `at` gives each target. */
  of({ objective, points }: Solved): number {
    return (
      objective +
      sum(
        this.#targets,
        ({ price, read, allowance }) => price * clamp(allowance - read(points), 0, allowance),
      )
    );
  }

  /** The log of the chance that every limit is met. */
  logChanceOfAll(slacks: Composed[]): number {
    return sum(this.#ownShares(slacks), (share, row) => share * logChancePositive(slacks[row]));
  }

  /** Its derivatives by each slack's mean and deviation. */
  logChanceSlopes(slacks: Composed[]): Estimate[] {
    return this.#ownShares(slacks).map((share, row) =>
      mapValues(logChanceSlopes(slacks[row]), (slope) => share * slope),
    );
  }

  /** By how much the limits are broken in all, each at its worst sample, as a design's margins count it. */
  missOf(slacks: Composed[]): Estimate {
    const worst = rollup(
      slacks,
      (samples) => minBy(samples, ({ mean }) => mean),
      (_, row) => this.#limits[row].bound,
    );
    const broken = [...worst.values()].flatMap((slack) => (slack && slack.mean < 0 ? slack : []));
    return this.#composed(
      -sum(broken, ({ mean }) => mean),
      broken.flatMap(({ effects }) => effects),
    );
  }

  /**
   * How much of each slack's risk is its own. One that errs just as a tighter one does adds none, as along
   * a band, and one that errs apart from all of those adds all of it.
   */
  #ownShares(slacks: Composed[]): number[] {
    const rooms = slacks.map(({ mean, sd }) => mean / sd);
    return slacks.map(({ effects, sd }, row) => {
      let likeness = 0;
      for (const [place, other] of slacks.entries()) {
        const isTighter = rooms[place] < rooms[row] || (rooms[place] === rooms[row] && place < row);
        if (isTighter)
          likeness = Math.max(likeness, this.#covariance(effects, other.effects) / (sd * other.sd || 1));
      }
      return Math.sqrt(Math.max(0, 1 - likeness ** 2));
    });
  }

  /**
   * A score has a kink at each target. Its expected value has none, and keeps falling until the target is safely met,
   * so each target's miss is taken out of the objective and put back as expected.
   */
  #score(x: DesignVector, compose: (slack: Slack) => Composed): Composed {
    const { problem, baseline } = this.#known;
    const read = (points: readonly Performance[]): number =>
      objectiveOf(problem, x.design, points, baseline) +
      sum(this.#targets, ({ price, read }) => price * Math.min(0, read(points)));
    const smooth = compose({ columns: this.#aimed, read, allowance: 0 });
    if (this.#targets.length === 0) return smooth;
    let { mean, effects } = smooth;
    const hedges: Composed['hedges'] = [];
    for (const target of this.#targets) {
      const slack = compose(target);
      const hedged = { mean: slack.mean, sd: TUNING.acquisition.targetDoubt * slack.sd };
      const slope = target.price * Math.expm1(logChancePositive(hedged));
      mean += target.price * expectedMiss(hedged);
      effects = effects.concat(
        slack.effects.map((effect) => ({
          ...effect,
          size: slope * effect.size,
          slope: slope * effect.slope,
        })),
      );
      hedges.push({ slack, slope: target.price * TUNING.acquisition.targetDoubt * densityAtZero(hedged) });
    }
    return { ...this.#composed(mean, effects), hedges };
  }

  #composed(mean: number, effects: Effect[]): Composed {
    return { mean, sd: Math.sqrt(Math.max(0, this.#covariance(effects, effects))), effects };
  }

  #covariance(first: Effect[], second: Effect[]): number {
    const { correlation } = this.#model;
    let total = 0;
    for (const one of first)
      for (const other of second) total += one.size * other.size * correlation[one.column][other.column];
    return total;
  }
}
