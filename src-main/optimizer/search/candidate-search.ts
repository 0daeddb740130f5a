import type { Candidate, Estimate } from '../../../src-shared/campaign/forecast.ts';
import type { Region } from '../../../src-shared/problem/region.ts';
import { type Random, randomStream } from '../../../src-shared/random.ts';
import type { Acquisition, Scored } from '../acquisition.ts';
import { TUNING } from '../tuning.ts';
import { FeasibleSet } from './feasible-set.ts';
import { maximize } from './maximize.ts';
import { variety, vectorsOf } from './ranking.ts';

const REGIONS_KEPT = 8;

/** An acquisition with the searches made on it, each made once. */
export class CandidateSearch {
  readonly acquisition: Acquisition;
  #everywhere: Scored[] | undefined;
  readonly #byRegions = new Map<string, Scored[]>();

  constructor(acquisition: Acquisition) {
    this.acquisition = acquisition;
  }

  random(purpose: string): Random {
    const { method, iteration } = this.acquisition.data.known;
    return randomStream(method.seed, purpose, iteration);
  }

  feasibleSet(...regions: (Region | null)[]): FeasibleSet {
    return new FeasibleSet(this.acquisition.data.space, ...regions);
  }

  /** Unseen designs inside all of these regions, best first. */
  ranked(...regions: (Region | null)[]): Scored[] {
    this.#everywhere ??= maximize(this.acquisition, this.feasibleSet(), {
      effort: 1,
      leads: [],
      random: this.random('search'),
    });
    const bounding = regions.filter((region) => region && Object.keys(region).length > 0);
    if (bounding.length === 0) return this.#everywhere;

    const key = JSON.stringify(bounding);
    let found = this.#byRegions.get(key);
    if (!found) {
      const set = this.feasibleSet(...bounding);
      const leads = vectorsOf(this.#everywhere.slice(0, TUNING.search.leads));
      found = maximize(this.acquisition, set, {
        effort: TUNING.search.effort.region,
        leads,
        random: this.random('region'),
      });
      if (this.#byRegions.size >= REGIONS_KEPT) this.#byRegions.clear();
      this.#byRegions.set(key, found);
    }
    return found;
  }

  /** Designs to solve side by side: each is the best once those before it are taken as solved. */
  batch(
    count: number,
    region: Region | null,
    effort = Math.min(TUNING.search.effort.region, 2 / count),
  ): Scored[] {
    const ranked = this.ranked(region);
    const batch = ranked.slice(0, 1);
    if (count === 1) return batch;
    const leads = vectorsOf(variety(ranked, TUNING.search.leads));
    const random = this.random('batch');
    for (let imagined = this.acquisition; batch.length > 0 && batch.length < count; ) {
      imagined = imagined.fantasize(batch[batch.length - 1].x);
      const next = maximize(imagined, this.feasibleSet(region), { effort, leads, random }).find(({ x }) =>
        batch.every((member) => member.x.key !== x.key),
      );
      if (!next) break;
      batch.push(...this.acquisition.evaluate([next.x]));
    }
    return batch;
  }
}

export function candidateOf(
  { x, mean, sd, logFeasibility, logImprovement }: Scored,
  origin: Candidate['origin'],
): Candidate {
  const surrogate: Estimate = { mean, sd };
  return {
    design: x.design,
    origin,
    surrogate,
    advisor: null,
    blended: surrogate,
    feasibility: Math.exp(logFeasibility),
    improvement: Math.exp(logImprovement),
  };
}
