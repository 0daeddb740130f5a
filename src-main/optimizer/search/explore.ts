import { type Random, randomStream } from '../../../src-shared/random.ts';
import { type Site, squaredDistance } from '../domain.ts';
import type { Forecast, Surrogate } from '../model/surrogate.ts';
import { T } from '../tuning.ts';
import type { Terrain } from './ascend.ts';
import { climb } from './climb.ts';
import type { Territory } from './territory.ts';
import { trustRadius } from './trust-region.ts';

export interface Expedition {
  /** The share of a full search's effort to spend. */
  effort: number;
  /** Sites that did well in an earlier search. */
  leads: Site[];
  random: Random;
}

/** How many of a small grid's best sites are kept when all are scored. */
const GRID_KEPT = 160;
const SCATTER = T('SCATTER', 160);
const MOVES = T('MOVES', 12);
/** The least distance between the sites that climbs begin at, as a root mean square over the axes. */
const CLIMB_SPACING = T('CSP', 0.2);

/** Searches a territory for high expected improvement. Returns the unseen sites that it met, best first. */
export function explore(surrogate: Surrogate, territory: Territory, expedition: Expedition): Forecast[] {
  const { known, domain } = surrogate.history;
  return domain.smallGrid !== null && known.method.strategy !== 'auto'
    ? scoreWholeGrid(surrogate, territory, domain.smallGrid)
    : scatterAndClimb(surrogate, territory, expedition);
}

/** The paper's way. Only the best sites are put to the geometric limits, which cost more than a score. */
function scoreWholeGrid(surrogate: Surrogate, territory: Territory, size: number): Forecast[] {
  const { domain, seen, known } = surrogate.history;
  const wanted = Math.max(known.method.shortlistSize, known.method.batchSize);
  const count = known.method.strategy === 'gp-only' ? wanted : Math.max(wanted, GRID_KEPT);
  const best: Forecast[] = [];
  for (let index = 0; index < size; index++) {
    const site = domain.numbered(index);
    if (!territory.surrounds(site)) continue;
    const forecast = surrogate.forecast(site);
    if (best.length === count && forecast.score <= best[count - 1].score) continue;
    if (seen.has(site.key) || !site.admitted) continue;
    best.splice(best.findLastIndex(({ score }) => score >= forecast.score) + 1, 0, forecast);
    best.length = Math.min(best.length, count);
  }
  return best;
}

function scatterAndClimb(surrogate: Surrogate, territory: Territory, expedition: Expedition): Forecast[] {
  const { effort, leads, random } = expedition;
  const { known, domain, seen, focus } = surrogate.history;
  const centre = territory.enter(focus, random);
  const radius = centre && trustRadius(surrogate.history);
  const box = territory.box(centre, radius);
  const trusted = ({ unit }: Site): boolean =>
    !radius || unit.every((place, axis) => place > box.low[axis] - 1e-9 && place < box.high[axis] + 1e-9);

  const met = new Map<Site, Forecast>();
  const terrain: Terrain = {
    box,
    visit(site) {
      let forecast = met.get(site);
      if (!forecast) {
        if (!trusted(site) || !territory.holds(site)) return null;
        forecast = surrogate.forecast(site);
        met.set(site, forecast);
      }
      return forecast.score;
    },
    probe: (site) => surrogate.forecast(site).score,
    slacks: (site) => territory.slacks(site),
  };
  const unseen = (): Forecast[] => [...met.values()].filter(({ site }) => !seen.has(site.key)).sort(byScore);

  // A grid is scattered alike in every iteration, so that the prior is asked about each site once.
  const scatter = domain.isGrid ? randomStream(known.method.seed, 'scatter') : random;
  const wanted = Math.max(known.method.shortlistSize, known.method.batchSize);
  const count = domain.isAroundBaseline ? wanted : Math.max(wanted, SCATTER * effort);
  const scattered = territory.sample(count, seen, scatter, centre ?? focus);
  for (const site of [...leads, ...scattered]) terrain.visit(site);

  const climbs = domain.isAroundBaseline ? Math.round(effort) : Math.ceil(T('CLIMBS', 4) * effort);
  const starts = spaced(unseen(), climbs, CLIMB_SPACING).map(({ site }) => site);
  if (centre) starts.push(centre);
  const pace = {
    stride: radius ? radius * T('STEP', 0.15) : 0.1,
    moves: Math.ceil(MOVES * Math.sqrt(effort) * (seen.size === 0 && effort === 1 ? 3 : 1)),
  };
  for (const start of starts) climb(domain, terrain, start, pace);

  const found = unseen();
  if (found.length >= wanted) return found;
  const outlying = scattered.filter((site) => !met.has(site));
  return [...found, ...outlying.map((site) => surrogate.forecast(site)).sort(byScore)];
}

export function byScore(first: { score: number }, second: { score: number }): number {
  return second.score - first.score;
}

/** The first `count` of a ranking that keep a distance, a root mean square over the axes, from each other. */
export function spaced<Item extends { site: Site }>(
  ranked: Item[],
  count: number,
  distance: number,
  taken: Item[] = [],
): Item[] {
  const chosen = [...taken];
  for (const item of ranked) {
    if (chosen.length >= count) break;
    const least = item.site.unit.length * distance ** 2;
    const apart = ({ site }: Item): boolean =>
      squaredDistance(site, item.site) >= least && site.key !== item.site.key;
    if (chosen.every(apart)) chosen.push(item);
  }
  return chosen;
}
