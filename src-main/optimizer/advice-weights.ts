import { mean, sum } from 'd3-array';
import type { AdviceRecord, Candidate, Estimate } from '../../src-shared/campaign/forecast.ts';
import { breaksNoKnownLimit } from '../../src-shared/campaign/observation.ts';
import { direction } from '../../src-shared/problem/objective.ts';
import type { TrainingData } from './model/training-data.ts';
import { FeasibleSet } from './search/feasible-set.ts';
import { TUNING } from './tuning.ts';

const WEIGHTS = Array.from({ length: 11 }, (_, tenth) => tenth / 10);

/** What the advisor's predictions and regions have earned so far. */
export function adviceRecord(data: TrainingData): AdviceRecord {
  return { ...predictionRecord(data), ...regionRecord(data) };
}

export function mixed(surrogate: Estimate, advisor: Estimate, weight: number): Estimate {
  return {
    mean: weight * advisor.mean + (1 - weight) * surrogate.mean,
    sd: weight * advisor.sd + (1 - weight) * surrogate.sd,
  };
}

/**
 * If both are honest, the best share for the advisor is the surrogate's variance over their mean
 * square difference. So predictions far from anything that the surrogate allows get little at once.
 */
export function credibleWeight(candidates: Candidate[], predictions: Estimate[]): number {
  const variance = sum(candidates, ({ surrogate }) => surrogate.sd ** 2);
  const discord = sum(candidates, ({ surrogate }, index) => (predictions[index].mean - surrogate.mean) ** 2);
  return discord > 0 ? (TUNING.advice.benefitOfDoubt * variance) / discord : 1;
}

/**
 * The weight is the posterior mean of the share of the advisor's prediction that would have given
 * the smallest errors. They are taken as Student's t with 4 degrees of freedom, on a scale of
 * half the surrogate's deviation.
 */
function predictionRecord({ known }: TrainingData): Omit<AdviceRecord, 'regionsJudged' | 'regionWeight'> {
  const judged = known.observations.flatMap(({ forecast, outcome }) =>
    forecast?.advisor && outcome.objective !== null
      ? [{ surrogate: forecast.surrogate, advisor: forecast.advisor, truth: outcome.objective }]
      : [],
  );
  const recent = judged.slice(-TUNING.advice.remembered);
  const logChances = WEIGHTS.map((weight) =>
    sum(recent, ({ surrogate, advisor, truth }) => {
      const sd = Math.max(surrogate.sd, Math.abs(truth) * 1e-4, Number.MIN_VALUE);
      return -2.5 * Math.log1p(((mixed(surrogate, advisor, weight).mean - truth) / sd) ** 2);
    }),
  );
  const chances = logChances.map((log) => Math.exp(log - Math.max(...logChances)));
  const proven = Number(mean(chances.slice(1))) > TUNING.advice.proof * chances[0];
  return {
    predictionsJudged: judged.length,
    advisorError: mean(judged, ({ advisor, truth }) => Math.abs(advisor.mean - truth)) ?? null,
    surrogateError: mean(judged, ({ surrogate, truth }) => Math.abs(surrogate.mean - truth)) ?? null,
    predictionWeight: proven ? sum(WEIGHTS, (weight, index) => weight * chances[index]) / sum(chances) : 0,
  };
}

/**
 * A region is a claim that the designs inside beat those outside. Each is judged on the designs
 * solved after it was given, against all on the other side of its bounds.
 */
function regionRecord({
  known,
  space,
  tried,
}: TrainingData): Pick<AdviceRecord, 'regionsJudged' | 'regionWeight'> {
  const sign = direction(known.problem);
  const results = tried
    .slice(-4 * TUNING.advice.remembered)
    .map(({ x, observation: { outcome, iteration } }) => ({
      x,
      iteration,
      value: breaksNoKnownLimit(outcome) ? sign * Number(outcome.objective) : Number.NEGATIVE_INFINITY,
    }));
  const verdicts = known.pastAdvice.slice(-TUNING.advice.remembered).flatMap(({ iteration, region }) => {
    const set = new FeasibleSet(space, region);
    const inside = results.filter(({ x }) => set.surrounds(x));
    const outside = results.filter((result) => !inside.includes(result));
    const wins = inside.flatMap((one) =>
      outside
        .filter((other) => Math.max(one.iteration, other.iteration) >= iteration && one.value !== other.value)
        .map((other) => (one.value > other.value ? 1 : 0)),
    );
    return mean(wins) ?? [];
  });
  const { regions, winRate: assumed } = TUNING.advice.headStart;
  const winRate = (sum(verdicts) + regions * assumed) / (verdicts.length + regions);
  // Half of all comparisons are won by chance, which earns nothing.
  return { regionsJudged: verdicts.length, regionWeight: Math.max(0, 2 * winRate - 1) };
}
