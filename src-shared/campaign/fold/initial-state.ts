import type { Entry } from '../events.ts';
import type { CampaignState } from '../state.ts';
import { expect } from './expect.ts';

export function initialState(first: Entry | undefined): CampaignState {
  expect(first?.event.type === 'created', 'it does not begin with the problem');
  const { problem, method, priorVersion } = first.event;
  return {
    seq: 0,
    name: problem.name,
    createdAt: first.at,
    updatedAt: first.at,
    problem,
    briefs: [{ seq: 1, at: first.at, problem, firstDesign: 0 }],
    proposals: [],
    method,
    priorVersions: priorVersion === null ? [] : [priorVersion],
    parent: null,
    reusable: [],
    baselineSettings: null,
    baseline: null,
    formerBaseline: null,
    proposedStarts: null,
    startsChosen: false,
    observations: [],
    pending: [],
    best: null,
    check: null,
    pricing: null,
    tradeoff: null,
    remaining: problem.budget.iterations,
    finishedEarly: false,
    rounds: [],
    tests: [],
    deliberations: [],
    lock: null,
    lockIsLimit: true,
    firstWithinLimits: 0,
    judging: null,
    formerRanking: [],
    superseded: [],
    pause: null,
    withoutAdvisor: false,
    failuresCountFrom: 0,
    solverRuns: 0,
    usage: { calls: 0, inputTokens: 0, cachedTokens: 0, outputTokens: 0, cost: 0 },
    calls: [],
    callsUnderWay: [],
    wait: null,
    notes: [],
    questions: [],
    corrections: [],
  };
}
