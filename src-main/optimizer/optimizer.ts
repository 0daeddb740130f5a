import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Fit } from '../../src-shared/campaign/forecast.ts';
import type { Knowledge, Observation } from '../../src-shared/campaign/observation.ts';
import { acquisitionOf } from './acquisition.ts';
import type { Optimizer } from './contract.ts';
import { evidenceOf } from './evidence.ts';
import { fitOf } from './model/fit.ts';
import { type TrainingData, trainingDataOf } from './model/training-data.ts';
import { optimumOf } from './optimum.ts';
import { bundledPrior } from './prior/bundled.ts';
import type { Prior } from './prior/contract.ts';
import { CandidateSearch } from './search/candidate-search.ts';
import { SearchSpace } from './search-space.ts';
import { blendOf, forecastsOf, shortlistOf } from './shortlist.ts';
import { cellOptimumOf, sliceOf } from './slice.ts';
import { nearestUnused, startsOf } from './starts.ts';
import { surveyOf } from './survey.ts';
import { trialsOf } from './trials.ts';

/**
 * Arguments arrive as fresh copies across a worker, so work is remembered by their content. Each key
 * holds all that its value depends on, and so no answer depends on what was asked before.
 */
export function createOptimizer(prior?: Prior): Optimizer {
  const spaces = new LRUCache<string, SearchSpace>({ max: 4 });
  const searches = new LRUCache<string, CandidateSearch>({ max: 3 });

  function data(known: Knowledge): TrainingData {
    const key = JSON.stringify(known.problem);
    const space = spaces.get(key) ?? new SearchSpace(known.problem, () => prior ?? bundledPrior());
    spaces.set(key, space);
    return trainingDataOf(known, space);
  }

  function search(known: Knowledge, fit: Fit): CandidateSearch {
    const key = fingerprint(known, fit);
    const found = searches.get(key) ?? new CandidateSearch(acquisitionOf(data(known), fit));
    searches.set(key, found);
    return found;
  }

  return {
    starts: (known, count) => startsOf(data(known), count),
    nearestUnused: (known, wishes) => nearestUnused(data(known), wishes),
    fit: (known) => fitOf(data(known)),
    survey: (known, fit) => surveyOf(search(known, fit)),
    trials: (known, fit) => trialsOf(search(known, fit).acquisition, fit),
    shortlist: (known, fit, steering) => shortlistOf(search(known, fit), steering),
    forecast: (known, fit, designs) => forecastsOf(search(known, fit), designs),
    blend: (known, fit, shortlist, predictions) => blendOf(search(known, fit), shortlist, predictions),
    optimum: (known, fit, from, terms) => optimumOf(data(known), fit, from, terms),
    evidence: (known, fit, region) => evidenceOf(search(known, fit), region),
    slice: (known, fit, request) => sliceOf(search(known, fit).acquisition, request),
    cellOptimum: (known, fit, cell, from) => cellOptimumOf(search(known, fit).acquisition, cell, from),
  };
}

/** An observation never changes, so each is written out only once. */
const digests = new WeakMap<Observation, string>();

function digestOf(observation: Observation): string {
  const digest = digests.get(observation) ?? hash('sha1', JSON.stringify(observation), 'base64');
  digests.set(observation, digest);
  return digest;
}

function fingerprint(known: Knowledge, fit: Fit): string {
  const { problem, method, iteration, baseline, best, pastAdvice, observations } = known;
  const rest = JSON.stringify([problem, method, iteration, baseline, best, pastAdvice, fit]);
  return hash('sha1', rest + observations.map(digestOf).join(), 'base64');
}

export const optimizer: Optimizer = createOptimizer();
