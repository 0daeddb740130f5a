import { pairs } from 'd3-array';
import { uniq } from 'es-toolkit';
import packageFile from '../../package.json' with { type: 'json' };
import { bestOf, bestSoFar } from '../../src-shared/campaign/best.ts';
import { describeEvaluators } from '../../src-shared/problem/evaluators.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { placeOf } from '../../src-shared/study/bins.ts';
import type { ModelUse, RunResult, StartSet } from '../../src-shared/study/study.ts';
import type { CampaignLog } from '../campaign/log.ts';

function modelUseOf({ state: { usage, calls, pause }, entries }: CampaignLog): ModelUse {
  return {
    usage,
    models: uniq(calls.flatMap(({ model, fault }) => (fault === null ? model : []))),
    modelFailures: entries.filter(({ event }) => event.type === 'paused' && event.pause.cause === 'advisor')
      .length,
    fault: pause?.cause === 'advisor' ? pause.message : null,
  };
}

export function startSetOf(log: CampaignLog): StartSet {
  return { ...modelUseOf(log), designs: log.state.proposedStarts?.designs ?? [] };
}

export function runResultOf(log: CampaignLog): RunResult {
  const { state } = log;
  const { observations } = state;
  const space = designSpace(state.problem);
  const picks = observations.filter(({ iteration }) => iteration > 0).map(({ design }) => design);
  const starts = observations.length - picks.length;
  return {
    ...modelUseOf(log),
    advisors: uniq(state.rounds.flatMap(({ advice }) => advice?.advisor ?? [])),
    version: packageFile.version,
    priorVersions: state.priorVersions,
    evaluators: describeEvaluators(observations.map(({ evaluation }) => evaluation)),
    best: bestOf(state)?.design ?? null,
    bestSoFar: [null, ...bestSoFar(state)].slice(starts).map((best) => best?.outcome.objective ?? null),
    starts,
    solved: observations.map(({ design, outcome }) => ({
      place: placeOf(space, design),
      objective: outcome.status === 'feasible' ? outcome.objective : null,
    })),
    steps: pairs(picks, (from, to) =>
      Math.hypot(...space.variables.map(({ name, min, max }) => (to[name] - from[name]) / (max - min))),
    ),
  };
}
