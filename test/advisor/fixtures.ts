import { claudeAdvisor } from '../../src-main/advisor/claude.ts';
import type { Consultation } from '../../src-main/advisor/contract.ts';
import { modelFor, type Purpose } from '../../src-main/advisor/models.ts';
import { ledgerOf } from '../../src-main/campaign/ledger.ts';
import { CampaignLog, memoryStorage } from '../../src-main/campaign/log.ts';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import type { Belief, ModelCall, Transcript } from '../../src-shared/campaign/advice.ts';
import { bestFirst } from '../../src-shared/campaign/best.ts';
import type { Survey } from '../../src-shared/campaign/forecast.ts';
import { type MethodInput, methodSchema } from '../../src-shared/campaign/method.ts';
import type { Knowledge, Observation } from '../../src-shared/campaign/observation.ts';
import type { PointResult } from '../../src-shared/flow.ts';
import { assess } from '../../src-shared/problem/assess.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import { type Problem, problemSchema } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { randomStream, uniform } from '../../src-shared/random.ts';
import { claudeForTest } from '../support/claude.ts';
import type { StandInOptions } from '../support/claude-stand-in.ts';

export const benchmark = loadProblem('paper-benchmark');

export const glider = problemSchema.parse({
  name: 'Glider wing',
  shape: { family: 'cst', baseline: 'naca2412', flap: { hinge: 0.75 } },
  points: [
    { name: 'cruise', cl: 0.2, re: 4e5, flap: { min: -5, max: 5 }, cm: { min: -0.08 } },
    { name: 'thermal', cl: 1, re: 2e5, reScaling: 'sqrt-cl', tripTop: 0.6, weight: 2 },
  ],
  objective: 'min-drag',
  constraints: { thickness: { min: 0.08 } },
});

export const belief: Belief = {
  hypothesis: 'High values look best.',
  region: {},
  advisor: 'claude',
  expertHypothesis: false,
  expertSentences: [],
  expertRegion: false,
};

export function someDesigns(problem: Problem, count: number, seed = 'candidates'): Design[] {
  const space = designSpace(problem);
  const random = randomStream(seed);
  return Array.from({ length: count }, () =>
    space.snap(
      Object.fromEntries(space.variables.map(({ name, min, max }) => [name, uniform(random, min, max)])),
    ),
  );
}

/** Made-up results. The third of every seven fails, and the fourth has a CM that breaks the glider's limit. */
export function knowledge(problem: Problem, count: number, method: MethodInput = {}): Knowledge {
  const random = randomStream('results');
  const solved = (cm: number): PointResult[] =>
    problem.points.map(() => ({
      status: 'confirmed',
      alpha: 5,
      cl: 1,
      cd: uniform(random, 0.008, 0.015),
      cm,
    }));
  const failed = problem.points.map(
    (): PointResult => ({ status: 'failed', cause: 'XFOIL did not converge' }),
  );
  const baseline = problem.shape.baseline ? solved(-0.05) : null;
  const observations = someDesigns(problem, count, 'observed').map((design, index): Observation => {
    const points = index % 7 === 2 ? failed : solved(index % 7 === 3 ? -0.1 : -0.079);
    const evaluation = { source: 'xfoil' as const, points, solverRuns: 1 };
    const outcome = assess(problem, null, points, baseline);
    return { index, iteration: 0, design, chosenBy: 'start', forecast: null, evaluation, outcome };
  });
  const known: Knowledge = {
    problem,
    method: methodSchema.parse({ advisor: 'claude', strategy: 'cycle-3', ...method }),
    iteration: 1,
    baseline,
    observations,
    best: null,
    previousFit: null,
    previousBelief: null,
    expertSentences: [],
    pastAdvice: [],
  };
  return { ...known, best: bestFirst(problem, observations)[0]?.index ?? null };
}

const blankSurvey: Survey = { region: {}, mostPromising: null, effects: [], usesPrior: false };

/** A consultation over a log of its own, with the calls and transcripts that it has logged. */
export function consult(known: Knowledge, changes: Partial<Consultation> = {}) {
  const calls: ModelCall[] = [];
  const transcripts: Transcript[] = [];
  const { entries } = CampaignLog.inMemory(known.problem, known.method);
  const log = new CampaignLog(entries, {
    ...memoryStorage(),
    commit({ event }, _state, attachments) {
      if (event.type === 'model-called') calls.push(event.call);
      transcripts.push(...(Object.values(attachments) as Transcript[]));
    },
  });
  return {
    known,
    log,
    calls,
    transcripts,
    signal: new AbortController().signal,
    survey: async () => blankSurvey,
    tests: [],
    closeLook: null,
    model: (purpose: Purpose) => modelFor(log.state.method, purpose),
    ledger: ledgerOf(log),
    ...changes,
  };
}

export async function claudeOnStandIn(options?: StandInOptions) {
  const standIn = await claudeForTest(options);
  return { standIn, claude: claudeAdvisor(standIn.connect) };
}

/** A reply override that holds back its first `count` requests until all of them have arrived. */
export function rendezvous(count: number): () => Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  let waiting = 0;
  return () => {
    if (++waiting >= count) resolve();
    return promise;
  };
}
