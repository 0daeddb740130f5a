import type { AdviceRecord, Candidate, Estimate, Shortlist } from '../../src-shared/campaign/forecast.ts';
import type { Method } from '../../src-shared/campaign/method.ts';
import { regionPlaces, strategyOf } from '../../src-shared/campaign/strategy.ts';
import type { Steering } from './contract.ts';
import { type Forecast, scoreOf } from './model/surrogate.ts';
import { adviceRecord, credibleWeight, mixed } from './record.ts';
import { candidateOf, type Outlook } from './search/outlook.ts';
import { batchFirst, spaced, variety } from './search/ranking.ts';

/** The log of the factor on expected improvement inside a region whose advisor has a perfect record. */
const REGION_BONUS = 3;
/** The share of the places that any region gets, so that a poor record can be mended, and the share to be earned. */
const REGION_PLACES = { given: 0.4, earned: 0.4 };
/** The most of the surrogate's variance that an advisor can explain away, however sure it sounds. */
const MOST_EXPLAINED = 0.9;

export function shortlistOf(outlook: Outlook, steering: Steering): Shortlist {
  const { method } = outlook.surrogate.history.known;
  return strategyOf(method).advice === 'earned'
    ? earnedShortlist(outlook, steering)
    : paperShortlist(outlook, steering);
}

function sizeOf({ shortlistSize, batchSize }: Method): number {
  return Math.max(shortlistSize, batchSize);
}

function paperShortlist(outlook: Outlook, { advised, binding }: Steering): Shortlist {
  const { surrogate } = outlook;
  const { known, seen, focus } = surrogate.history;
  const { method } = known;
  const size = sizeOf(method);
  const places = advised || binding ? regionPlaces(method, known.iteration, size) : 0;
  const drawn = outlook
    .territory(advised, binding)
    .sample(places, seen, outlook.random('draws'), focus)
    .map((site) => surrogate.forecast(site));
  const fellBack = places > 0 && drawn.length === 0;
  const count = fellBack ? size : size - places;
  const leading = count > 0 ? bestOf(outlook, count, binding) : [];
  let listed = spaced(drawn, size, 0, leading);
  if (listed.length < method.batchSize) listed = spaced(bestOf(outlook, size, binding), size, 0, listed);
  const candidates = (places > 0 ? batchFirst(listed, method.batchSize) : listed).map((forecast) =>
    candidateOf(forecast, drawn.includes(forecast) ? 'region' : 'ei'),
  );
  return { candidates, fellBack, record: null };
}

/** The batch, and then the next best that differ from it. */
function bestOf(outlook: Outlook, count: number, region: Steering['binding']): Forecast[] {
  const { known, domain } = outlook.surrogate.history;
  const batch = outlook.batch(Math.min(known.method.batchSize, count), region);
  const prospects = outlook.prospects(region);
  return domain.smallGrid === null ? variety(prospects, count, batch) : spaced(prospects, count, 0, batch);
}

/** The built-in advisor's region comes from the surrogate, so only a language model's adds anything. */
function earnedShortlist(outlook: Outlook, { advised, binding }: Steering): Shortlist {
  const { history } = outlook.surrogate;
  const { method } = history.known;
  const size = sizeOf(method);
  const own = bestOf(outlook, size, binding);
  if (method.advisor === 'builtin') {
    return { candidates: own.map((forecast) => candidateOf(forecast, 'ei')), fellBack: false, record: null };
  }

  const record = adviceRecord(history);
  const inRegion = advised ? outlook.prospects(advised, binding) : [];
  const share = REGION_PLACES.given + REGION_PLACES.earned * record.regionWeight;
  const places = Math.min(size - method.batchSize, Math.round(size * share));
  const kept = own.slice(0, size - places);
  const listed = spaced(own, size, 0, variety(inRegion, Math.min(size, kept.length + places), kept));
  const territory = outlook.territory(advised);
  const items = listed.map((forecast) => {
    const candidate = candidateOf(forecast, advised && territory.surrounds(forecast.site) ? 'region' : 'ei');
    return { site: forecast.site, score: forecast.score + regionBonus(candidate, record), candidate };
  });
  return {
    candidates: batchFirst(items, method.batchSize).map(({ candidate }) => candidate),
    fellBack: advised !== null && inRegion.length === 0 && own.length > 0,
    record,
  };
}

function regionBonus({ origin }: Candidate, record: AdviceRecord | null): number {
  return record && origin === 'region' ? REGION_BONUS * record.regionWeight : 0;
}

export function blendOf({ surrogate }: Outlook, shortlist: Shortlist, predictions: Estimate[]): Shortlist {
  const { domain, known } = surrogate.history;
  const earned = shortlist.record?.predictionWeight ?? 0;
  const weight =
    strategyOf(known.method).advice === 'earned'
      ? Math.min(earned, credibleWeight(shortlist.candidates, predictions))
      : known.method.blendWeight;
  const record = shortlist.record && { ...shortlist.record, predictionWeight: weight };
  const items = shortlist.candidates.map((listed, index) => {
    const advisor = predictions[index];
    const blended = mixed(listed.surrogate, advisor, weight);
    if (record)
      blended.sd = Math.max(blended.sd, listed.surrogate.sd * Math.sqrt(1 - weight * MOST_EXPLAINED));
    const logImprovement =
      surrogate.logImprovement(blended.mean, blended.sd) +
      Math.log(Math.max(listed.feasibility, Number.MIN_VALUE));
    const candidate: Candidate = { ...listed, advisor, blended, improvement: Math.exp(logImprovement) };
    const site = domain.exactly(listed.design);
    const score = scoreOf(
      logImprovement + regionBonus(listed, record),
      surrogate.convergence.at(site).safety,
    );
    return { site, score, candidate };
  });
  return {
    ...shortlist,
    record,
    candidates: batchFirst(items, known.method.batchSize).map(({ candidate }) => candidate),
  };
}
