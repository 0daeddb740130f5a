import type { AdviceRecord, Candidate, Estimate, Shortlist } from '../../src-shared/campaign/forecast.ts';
import type { Method } from '../../src-shared/campaign/method.ts';
import type { Steering } from './contract.ts';
import { squaredDistance } from './domain.ts';
import type { Forecast } from './model/surrogate.ts';
import { adviceRecord, credibleWeight, mixed } from './record.ts';
import { byScore, spaced } from './search/explore.ts';
import { candidateOf, type Outlook, variety } from './search/outlook.ts';
import { T } from './tuning.ts';

/** The log of the factor on expected improvement inside a region whose advisor has a perfect record. */
const REGION_BONUS = T('BONUS', 1.5);

export function shortlistOf(outlook: Outlook, steering: Steering): Shortlist {
  const { method } = outlook.surrogate.history.known;
  return method.strategy === 'auto' ? earnedShortlist(outlook, steering) : paperShortlist(outlook, steering);
}

function sizeOf({ shortlistSize, batchSize }: Method): number {
  return Math.max(shortlistSize, batchSize);
}

/** How many places the paper's strategies give to random draws from the advisor's region. */
function regionPlaces(method: Method, iteration: number): number {
  const { strategy } = method;
  if (strategy === 'gp-only' || strategy === 'gp-led') return 0;
  const period = strategy === 'llm-led' ? Number.POSITIVE_INFINITY : Number(strategy.slice('cycle-'.length));
  return iteration % period === 0 ? sizeOf(method) : Math.floor(sizeOf(method) / 2);
}

function paperShortlist(outlook: Outlook, { advised, binding }: Steering): Shortlist {
  const { surrogate } = outlook;
  const { known, seen, focus } = surrogate.history;
  const { method } = known;
  const size = sizeOf(method);
  const places = advised || binding ? regionPlaces(method, known.iteration) : 0;
  const draw = (...regions: Steering['advised'][]): Forecast[] =>
    outlook
      .territory(...regions)
      .sample(places, seen, outlook.random('draws'), focus)
      .map((site) => surrogate.forecast(site));
  const drawn = draw(advised, binding);
  const fellBack = places > 0 && drawn.length === 0;
  const count = fellBack ? size : size - places;
  const leading = count > 0 ? bestOf(outlook, count, binding) : [];
  const listed = spaced(drawn, size, 0, leading);
  if (listed.length < method.batchSize) listed.push(...bestOf(outlook, size, binding));
  const ranked = places > 0 ? spaced(listed.toSorted(byScore), size, 0) : leading;
  const candidates = ranked.map((forecast) =>
    candidateOf(forecast, drawn.includes(forecast) ? 'region' : 'ei'),
  );
  return { candidates, fellBack, record: null };
}

/** The batch, and then the next best that differ from it. */
function bestOf(outlook: Outlook, count: number, region: Steering['binding']): Forecast[] {
  const { batchSize } = outlook.surrogate.history.known.method;
  return variety(outlook.prospects(region), count, outlook.batch(Math.min(batchSize, count), region));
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
  // A few places are kept for any region, or a poor record could never be mended.
  const places = Math.min(
    size - method.batchSize,
    Math.round(size * (T('PLACES', 0.3) + 0.4 * record.regionWeight)),
  );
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

/** Ranks by score, but keeps the new batch as far apart as the one that leads the list now. */
function batchFirst<Item extends Pick<Forecast, 'site' | 'score'>>(items: Item[], batchSize: number): Item[] {
  const batch = items.slice(0, batchSize);
  const gaps = batch.flatMap(({ site }, index) =>
    batch.slice(0, index).map((other) => squaredDistance(site, other.site) / site.unit.length),
  );
  const ranked = items.toSorted(byScore);
  const distance = gaps.length > 0 ? 0.999 * Math.sqrt(Math.min(...gaps)) : 0;
  return spaced(ranked, items.length, 0, spaced(ranked, batchSize, distance));
}

export function blendOf({ surrogate }: Outlook, shortlist: Shortlist, predictions: Estimate[]): Shortlist {
  const { domain, known } = surrogate.history;
  const earned = shortlist.record?.predictionWeight ?? 0;
  const weight =
    known.method.strategy === 'auto'
      ? Math.min(earned, credibleWeight(shortlist.candidates, predictions))
      : known.method.blendWeight;
  const record = shortlist.record && { ...shortlist.record, predictionWeight: weight };
  const items = shortlist.candidates.map((listed, index) => {
    const advisor = predictions[index];
    const blended = mixed(listed.surrogate, advisor, weight);
    // A model's repeated answers agree more closely than they are right, so `auto` keeps some doubt.
    if (record)
      blended.sd = Math.max(blended.sd, listed.surrogate.sd * Math.sqrt(1 - weight * T('KEEP', 0.9)));
    const score =
      surrogate.logImprovement(blended.mean, blended.sd) +
      Math.log(Math.max(listed.feasibility, Number.MIN_VALUE));
    const candidate: Candidate = { ...listed, advisor, blended, improvement: Math.exp(score) };
    return { site: domain.exactly(listed.design), score: score + regionBonus(listed, record), candidate };
  });
  return {
    ...shortlist,
    record,
    candidates: batchFirst(items, known.method.batchSize).map(({ candidate }) => candidate),
  };
}
