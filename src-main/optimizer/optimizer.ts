import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Fit } from '../../src-shared/campaign/forecast.ts';
import type { Knowledge } from '../../src-shared/campaign/observation.ts';
import { isSolved } from '../../src-shared/flow.ts';
import type { Optimizer } from './contract.ts';
import { Domain } from './domain.ts';
import { evidenceOf } from './evidence.ts';
import { fitOf } from './model/fit.ts';
import { type History, historyOf } from './model/history.ts';
import { Surrogate } from './model/surrogate.ts';
import { bundledPrior } from './prior/bundled.ts';
import type { Prior } from './prior/contract.ts';
import { Outlook } from './search/outlook.ts';
import { blendOf, shortlistOf } from './shortlist.ts';
import { sliceOf } from './slice.ts';
import { nearestUnused, startsOf } from './starts.ts';
import { surveyOf } from './survey.ts';

/**
 * Arguments arrive as fresh copies across a worker, so work is remembered by their content. Each key
 * holds all that its value depends on, and so no answer depends on what was asked before.
 */
export function createOptimizer(prior?: Prior): Optimizer {
  const domains = new LRUCache<string, Domain>({ max: 4 });
  const outlooks = new LRUCache<string, Outlook>({ max: 3 });

  function history(known: Knowledge): History {
    const key = JSON.stringify(known.problem);
    const domain = domains.get(key) ?? new Domain(known.problem, () => prior ?? bundledPrior());
    domains.set(key, domain);
    return historyOf(known, domain);
  }

  function outlook(known: Knowledge, fit: Fit): Outlook {
    const key = fingerprint(known, fit);
    const found = outlooks.get(key) ?? new Outlook(new Surrogate(history(known), fit));
    outlooks.set(key, found);
    return found;
  }

  return {
    starts: (known, count) => startsOf(history(known), count),
    nearestUnused: (known, wishes) => nearestUnused(history(known), wishes),
    fit: (known) => fitOf(history(known)),
    survey: (known, fit) => surveyOf(outlook(known, fit)),
    shortlist: (known, fit, steering) => shortlistOf(outlook(known, fit), steering),
    blend: (known, fit, shortlist, predictions) => blendOf(outlook(known, fit), shortlist, predictions),
    evidence: (known, fit, region) => evidenceOf(outlook(known, fit), region),
    slice: (known, fit, request) => sliceOf(outlook(known, fit).surrogate, request),
  };
}

/** Observations are hashed as bare numbers, which is far quicker than writing them out. */
function fingerprint(known: Knowledge, fit: Fit): string {
  const { problem, method, iteration, baseline, best, pastAdvice } = known;
  const numbers: number[] = [];
  const words: string[] = [];
  for (const { design, evaluation, outcome, forecast, chosenBy, iteration } of known.observations) {
    words.push(outcome.status, chosenBy, Object.keys(design).join());
    numbers.push(iteration, outcome.objective ?? 0, ...Object.values(design));
    for (const { cl, cd, cm } of evaluation.points.filter(isSolved)) numbers.push(cl, cd, cm);
    if (forecast?.advisor)
      numbers.push(forecast.advisor.mean, forecast.surrogate.mean, forecast.surrogate.sd);
  }
  return createHash('sha1')
    .update(JSON.stringify([problem, method, iteration, baseline, best, pastAdvice, fit, words]))
    .update(new Float64Array(numbers))
    .digest('base64');
}

export const optimizer: Optimizer = createOptimizer();
