import type { AdviceRecord, Candidate, Estimate, Shortlist } from '../../src-shared/campaign/forecast.ts';
import { regionPlaces, strategyOf } from '../../src-shared/campaign/strategy.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import { type Scored, scoreOf } from './acquisition.ts';
import { adviceRecord, credibleWeight, mixed } from './advice-weights.ts';
import type { Steering } from './contract.ts';
import { type CandidateSearch, candidateOf } from './search/candidate-search.ts';
import { shortlistSizeOf } from './search/maximize.ts';
import { batchFirst, distinct, spaced, variety } from './search/ranking.ts';
import { isSpent } from './spent.ts';
import { TUNING } from './tuning.ts';

export function shortlistOf(search: CandidateSearch, steering: Steering): Shortlist {
  const { advice } = strategyOf(search.data.known.method);
  if (advice !== 'earned') return paperShortlist(search, steering);
  const shortlist = earnedShortlist(search, steering);
  return isSpent(search.acquisition, search.ranked(steering.binding).at(0))
    ? { ...shortlist, isSpent: true }
    : shortlist;
}

function paperShortlist(search: CandidateSearch, { advised, binding }: Steering): Shortlist {
  const { known, seen, focus } = search.data;
  const { method } = known;
  const size = shortlistSizeOf(search.acquisition);
  const places = advised || binding ? regionPlaces(method, known.iteration, size) : 0;
  const draws = search.feasibleSet(advised, binding).sample(places, seen, search.random('draws'), focus);
  const drawn = search.acquisition.evaluate(draws);
  const fellBack = places > 0 && drawn.length === 0;
  const count = fellBack ? size : size - places;
  const leading = count > 0 ? bestOf(search, count, binding) : [];
  let listed = spaced(drawn, size, 0, leading);
  if (listed.length < method.batchSize) listed = spaced(bestOf(search, size, binding), size, 0, listed);
  const candidates = (places > 0 ? batchFirst(listed, method.batchSize) : listed).map((scored) =>
    candidateOf(scored, drawn.includes(scored) ? 'region' : 'ei'),
  );
  return { candidates, fellBack, record: null };
}

/** The batch, and then the next best that differ from it. */
function bestOf(search: CandidateSearch, count: number, region: Steering['binding']): Scored[] {
  const { known, space } = search.data;
  const batch = search.batch(Math.min(known.method.batchSize, count), region);
  const ranked = search.ranked(region);
  if (search.acquisition.isFreeForm) return distinct(ranked, count, batch);
  return space.smallGrid ? spaced(ranked, count, 0, batch) : variety(ranked, count, batch);
}

/** The built-in advisor's region comes from the surrogate, so only a language model's adds anything. */
function earnedShortlist(search: CandidateSearch, { advised, binding }: Steering): Shortlist {
  const { method } = search.data.known;
  const size = shortlistSizeOf(search.acquisition);
  const own = bestOf(search, size, binding);
  if (method.advisor === 'builtin') {
    return { candidates: own.map((scored) => candidateOf(scored, 'ei')), fellBack: false, record: null };
  }

  const record = adviceRecord(search.data);
  const inRegion = advised ? search.ranked(advised, binding) : [];
  const { given, earned } = TUNING.advice.regionPlaces;
  const share = given + earned * record.regionWeight;
  const places = Math.min(size - method.batchSize, Math.round(size * share));
  const kept = own.slice(0, size - places);
  const listed = spaced(own, size, 0, variety(inRegion, Math.min(size, kept.length + places), kept));
  const set = search.feasibleSet(advised);
  const items = listed.map((scored) => {
    const candidate = candidateOf(scored, advised && set.surrounds(scored.x) ? 'region' : 'ei');
    return { x: scored.x, score: scored.score + regionBonus(candidate, record), candidate };
  });
  return {
    candidates: batchFirst(items, method.batchSize).map(({ candidate }) => candidate),
    fellBack: advised !== null && inRegion.length === 0 && own.length > 0,
    record,
  };
}

function regionBonus({ origin }: Candidate, record: AdviceRecord | null): number {
  return record && origin === 'region' ? TUNING.advice.regionBonus * record.regionWeight : 0;
}

export function forecastsOf({ acquisition, data }: CandidateSearch, designs: Design[]): Candidate[] {
  const vectors = designs.map((design) => data.space.exactly(design));
  return acquisition.evaluate(vectors).map((scored) => candidateOf(scored, 'ei'));
}

export function blendOf(
  { acquisition }: CandidateSearch,
  shortlist: Shortlist,
  predictions: Estimate[],
): Shortlist {
  const { space, known } = acquisition.data;
  const earned = shortlist.record?.predictionWeight ?? 0;
  const weight =
    strategyOf(known.method).advice === 'earned'
      ? Math.min(earned, credibleWeight(shortlist.candidates, predictions))
      : known.method.blendWeight;
  const record = shortlist.record && { ...shortlist.record, predictionWeight: weight };
  const items = shortlist.candidates.map((listed, index) => {
    const advisor = predictions[index];
    const blended = mixed(listed.surrogate, advisor, weight);
    const unexplained = listed.surrogate.sd * Math.sqrt(1 - weight * TUNING.advice.mostExplained);
    if (record) blended.sd = Math.max(blended.sd, unexplained);
    const x = space.exactly(listed.design);
    const logImprovement = acquisition.logImprovement(x, blended);
    const candidate: Candidate = { ...listed, advisor, blended, improvement: Math.exp(logImprovement) };
    const score = scoreOf(logImprovement + regionBonus(listed, record), acquisition.failures.at(x).safety);
    return { x, score, candidate };
  });
  return {
    ...shortlist,
    record,
    candidates: batchFirst(items, known.method.batchSize).map(({ candidate }) => candidate),
  };
}
