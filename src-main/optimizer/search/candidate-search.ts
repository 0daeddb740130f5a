import { LRUCache } from 'lru-cache';
import type { Candidate, Estimate } from '../../../src-shared/campaign/forecast.ts';
import type { Region } from '../../../src-shared/problem/region.ts';
import { type Random, randomStream } from '../../../src-shared/random.ts';
import type { Acquisition, Scored } from '../acquisition.ts';
import type { TrainingData } from '../model/training-data.ts';
import { TUNING } from '../tuning.ts';
import { FeasibleSet } from './feasible-set.ts';
import { maximize } from './maximize.ts';
import { variety, vectorsOf } from './ranking.ts';

/** An acquisition with the searches made on it, each made once. */
export class CandidateSearch {
  readonly acquisition: Acquisition;
  readonly data: TrainingData;
  #everywhere: Scored[] | undefined;
  readonly #byRegions = new LRUCache<string, Scored[]>({ max: 8 });

  constructor(acquisition: Acquisition) {
    this.acquisition = acquisition;
    this.data = acquisition.data;
  }

  random(purpose: string): Random {
    const { method, iteration } = this.data.known;
    // Starts that are chosen one after another all belong to iteration 0.
    return randomStream(method.seed, purpose, iteration || -this.data.tried.length || 0);
  }

  feasibleSet(...regions: (Region | null)[]): FeasibleSet {
    return new FeasibleSet(this.data.space, ...regions);
  }

  /** Unseen designs inside all of these regions, best first. */
  ranked(...regions: (Region | null)[]): Scored[] {
    const { effort, leads } = TUNING.search;
    const whole = { effort: 1, leads: [], random: this.random('search') };
    this.#everywhere ??= maximize(this.acquisition, this.feasibleSet(), whole);
    const bounding = regions.filter((region) => region && Object.keys(region).length > 0);
    if (bounding.length === 0) return this.#everywhere;

    const key = JSON.stringify(bounding);
    const options = {
      effort,
      leads: vectorsOf(this.#everywhere.slice(0, leads)),
      random: this.random('region'),
    };
    const found =
      this.#byRegions.get(key) ?? maximize(this.acquisition, this.feasibleSet(...bounding), options);
    this.#byRegions.set(key, found);
    return found;
  }

  /** Designs to solve side by side: each is the best once those before it are taken as solved. */
  batch(count: number, region: Region | null): Scored[] {
    const ranked = this.ranked(region);
    const batch = ranked.slice(0, 1);
    if (count === 1) return batch;
    const leads = vectorsOf(variety(ranked, TUNING.search.leads));
    const [effort, random] = [Math.min(TUNING.search.effort, 2 / count), this.random('batch')];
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
