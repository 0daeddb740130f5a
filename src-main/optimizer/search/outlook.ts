import type { Candidate, Estimate } from '../../../src-shared/campaign/forecast.ts';
import type { Region } from '../../../src-shared/problem/region.ts';
import { type Random, randomStream } from '../../../src-shared/random.ts';
import type { Forecast, Surrogate } from '../model/surrogate.ts';
import { explore } from './explore.ts';
import { sitesOf, variety } from './ranking.ts';
import { Territory } from './territory.ts';

/** A region is searched while the expert drags it, so with less effort than the whole space. */
const REGION_EFFORT = 0.35;
const LEADS = 60;
const REGIONS_KEPT = 8;

/** A surrogate with the searches made on it, each made once. */
export class Outlook {
  readonly surrogate: Surrogate;
  #everywhere: Forecast[] | undefined;
  readonly #byRegions = new Map<string, Forecast[]>();

  constructor(surrogate: Surrogate) {
    this.surrogate = surrogate;
  }

  random(purpose: string): Random {
    const { method, iteration } = this.surrogate.history.known;
    return randomStream(method.seed, purpose, iteration);
  }

  territory(...regions: (Region | null)[]): Territory {
    return new Territory(this.surrogate.history.domain, ...regions);
  }

  /** Unseen sites inside all of these regions, best first. */
  prospects(...regions: (Region | null)[]): Forecast[] {
    this.#everywhere ??= explore(this.surrogate, this.territory(), {
      effort: 1,
      leads: [],
      random: this.random('search'),
    });
    const bounding = regions.filter((region) => region && Object.keys(region).length > 0);
    if (bounding.length === 0) return this.#everywhere;

    const key = JSON.stringify(bounding);
    let found = this.#byRegions.get(key);
    if (!found) {
      const territory = this.territory(...bounding);
      const leads = sitesOf(this.#everywhere.slice(0, LEADS));
      found = explore(this.surrogate, territory, {
        effort: REGION_EFFORT,
        leads,
        random: this.random('region'),
      });
      if (this.#byRegions.size >= REGIONS_KEPT) this.#byRegions.clear();
      this.#byRegions.set(key, found);
    }
    return found;
  }

  /** Designs to solve side by side: each is the best once those before it are taken as solved. */
  batch(count: number, region: Region | null, effort = Math.min(REGION_EFFORT, 2 / count)): Forecast[] {
    const prospects = this.prospects(region);
    const batch = prospects.slice(0, 1);
    if (count === 1) return batch;
    const leads = sitesOf(variety(prospects, LEADS));
    const random = this.random('batch');
    for (let believer = this.surrogate; batch.length > 0 && batch.length < count; ) {
      believer = believer.believing(batch[batch.length - 1].site);
      const next = explore(believer, this.territory(region), { effort, leads, random }).find(({ site }) =>
        batch.every((member) => member.site.key !== site.key),
      );
      if (!next) break;
      batch.push(this.surrogate.forecast(next.site));
    }
    return batch;
  }
}

export function candidateOf(
  { site, mean, sd, logFeasibility, logImprovement }: Forecast,
  origin: Candidate['origin'],
): Candidate {
  const surrogate: Estimate = { mean, sd };
  return {
    design: site.design,
    origin,
    surrogate,
    advisor: null,
    blended: surrogate,
    feasibility: Math.exp(logFeasibility),
    improvement: Math.exp(logImprovement),
  };
}
