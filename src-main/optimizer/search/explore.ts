import { strategyOf } from '../../../src-shared/campaign/strategy.ts';
import type { Box } from '../../../src-shared/numerics/qp.ts';
import { type Random, randomStream } from '../../../src-shared/random.ts';
import type { Site } from '../domain.ts';
import type { Forecast, Surrogate } from '../model/surrogate.ts';
import type { Terrain } from './ascend.ts';
import { climb } from './climb.ts';
import { repeatsLast } from './crowding.ts';
import { byScore, sitesOf, spaced } from './ranking.ts';
import type { Territory } from './territory.ts';
import { trustRadius } from './trust-region.ts';

export interface Expedition {
  /** The share of a full search's effort to spend. */
  effort: number;
  /** Sites that did well in an earlier search. */
  leads: Site[];
  random: Random;
}

/** How many of a small grid's best sites the screens and the built-in advisor draw on. */
const GRID_KEPT = 64;
/** A full search scatters this many sites, climbs from this many of them, and makes this many moves. */
const FULL = { scattered: 160, climbs: 4, moves: 12 };
/** With nothing tried yet, the way from the baseline to the prior's optimum is long. */
const FIRST_MOVES = 36;
/** The first stride of a climb: in the unit cube, or as a share of the trust radius. */
const STRIDE = { free: 0.1, trusted: 0.15 };
/** The least distance between the sites that climbs begin at, as a root mean square over the axes. */
const CLIMB_SPACING = 0.2;
const ROUNDING = 1e-5;

/** Searches a territory for high expected improvement. Returns the unseen sites that it met, best first. */
export function explore(surrogate: Surrogate, territory: Territory, expedition: Expedition): Forecast[] {
  const { known, domain } = surrogate.history;
  return domain.smallGrid !== null && strategyOf(known.method).search === 'plain'
    ? scoreWholeGrid(surrogate, territory, domain.smallGrid)
    : scatterAndClimb(surrogate, territory, expedition);
}

/** The paper's way. Only the best sites are put to the geometric limits, which cost more than a score. */
function scoreWholeGrid(surrogate: Surrogate, territory: Territory, size: number): Forecast[] {
  const { domain, seen, known } = surrogate.history;
  const wanted = Math.max(known.method.shortlistSize, known.method.batchSize);
  const count = strategyOf(known.method).advice === 'none' ? wanted : Math.max(wanted, GRID_KEPT);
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
  const met = new Map<string, Forecast>();
  const terrain = terrainOf(surrogate, territory, territory.box(centre, radius), met);
  const unseen = (): Forecast[] => [...met.values()].filter(({ site }) => !seen.has(site.key)).sort(byScore);

  // A grid is scattered alike in every iteration, so that the prior is asked about each site once.
  const scatter = domain.isGrid ? randomStream(known.method.seed, 'scatter') : random;
  const wanted = Math.max(known.method.shortlistSize, known.method.batchSize);
  // Among free-form shapes a scatter finds next to nothing, and climbs are costly.
  const count = domain.isAroundBaseline ? wanted : Math.max(wanted, FULL.scattered * effort);
  const climbs = domain.isAroundBaseline ? Math.round(effort) : Math.ceil(FULL.climbs * effort);
  const scattered = territory.sample(count, seen, scatter, centre ?? focus);
  for (const site of [...leads, ...scattered]) terrain.visit(site);

  const starts = sitesOf(spaced(unseen(), climbs, CLIMB_SPACING));
  if (centre) starts.push(centre);
  const stride = radius ? radius * STRIDE.trusted : STRIDE.free;
  const moves = seen.size === 0 && effort === 1 ? FIRST_MOVES : Math.ceil(FULL.moves * Math.sqrt(effort));
  for (const start of starts) climb(domain, terrain, start, { stride, moves });

  const found = unseen();
  const untrusted = found.length >= wanted ? [] : scattered.filter(({ key }) => !met.has(key));
  return repeatsLast(
    [...found, ...untrusted.map((site) => surrogate.forecast(site)).sort(byScore)],
    surrogate,
  );
}

/** Expected improvement over the safe part of a territory in a box. Each site that is visited joins `met`. */
function terrainOf(
  surrogate: Surrogate,
  territory: Territory,
  box: Box,
  met: Map<string, Forecast>,
): Terrain {
  const boxed = ({ unit }: Site): boolean =>
    unit.every((place, axis) => place > box.low[axis] - ROUNDING && place < box.high[axis] + ROUNDING);
  return {
    box,
    visit(site) {
      const known = met.get(site.key);
      if (!known && !(boxed(site) && territory.holds(site))) return null;
      const forecast = known ?? surrogate.forecast(site);
      met.set(site.key, forecast);
      return forecast.safety < 0 ? null : forecast.score;
    },
    probe: (site) => surrogate.forecast(site).logImprovement,
    slacks: (site) => [...territory.slacks(site), ...surrogate.convergence.slacks(site)],
  };
}
