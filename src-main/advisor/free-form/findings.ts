import { countBy, maxBy, uniqBy, upperFirst } from 'es-toolkit';
import { bestOf } from '../../../src-shared/campaign/best.ts';
import { observationAt } from '../../../src-shared/campaign/designs.ts';
import type { Survey } from '../../../src-shared/campaign/forecast.ts';
import type { Knowledge, Observation } from '../../../src-shared/campaign/observation.ts';
import type { ClaimTest } from '../../../src-shared/campaign/state.ts';
import { handleNamed } from '../../../src-shared/claims/change.ts';
import type { Verdict } from '../../../src-shared/claims/claim.ts';
import {
  aimsOf,
  BINDING_ROOM,
  limitsBroken,
  shiftOf,
  standingsOf,
  type Trials,
} from '../../../src-shared/claims/trial.ts';
import {
  changeName,
  describeEvidence,
  gaugeName,
  gaugeValue,
  measureName,
  siteName,
  VERDICTS,
} from '../../../src-shared/claims/words.ts';
import { isSolved, type SolvedPoint } from '../../../src-shared/flow.ts';
import {
  formatChange,
  formatCount,
  formatList,
  formatNumber,
  formatObjective,
  inSentence,
  sentences,
  withUnit,
} from '../../../src-shared/format.ts';
import type { PointLayers } from '../../../src-shared/layer/layer.ts';
import { constraintsOf, shapeLimits } from '../../../src-shared/problem/limits.ts';
import { changesBetween, inWords } from '../../../src-shared/problem/name-change.ts';
import { describeObjective, direction } from '../../../src-shared/problem/objective.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';
import { type Finding, finding, setbacks } from '../findings.ts';
import { describeFlow } from './flow.ts';
import { weakestSite } from './sites.ts';

/** A limit on the shape binds within this slack. */
export const BINDING_SLACK = 0.015;
const TESTS_RECALLED = 2;

/** What the built-in advisor has to go on. The layers and the trials are there only when an expert will read it. */
export interface Evidence {
  known: Knowledge;
  survey: Survey;
  tests: ClaimTest[];
  /** The best design, or else the one that comes nearest to the limits. */
  subject: Observation;
  layers: PointLayers[] | null;
  trials: Trials | null;
}

function pointsOf({ evaluation }: Observation): SolvedPoint[] {
  return evaluation.points.filter(isSolved);
}

function limits({ known, subject }: Evidence): string {
  const { problem } = known;
  const stated = shapeLimits(constraintsOf(problem)).map(({ label }) => label);
  const ofFlow = standingsOf(known, pointsOf(subject))
    .filter(({ room }) => room <= BINDING_ROOM)
    .map(({ gauge, bound, value, room }) => ({
      name: gaugeName(problem, gauge),
      figures: `${gaugeValue(gauge, value)} against ${formatNumber(bound.bound)}`,
      isBroken: room < 0,
    }));
  const ofShape = designSpace(problem)
    .geometricMargins(subject.design)
    .filter(({ label, slack }) => stated.includes(label) && slack <= BINDING_SLACK)
    .map(({ label, value, bound, unit, slack }) => ({
      name: inSentence(label),
      figures: `${withUnit(formatNumber(value, 3), unit)} against ${formatNumber(bound)}`,
      isBroken: slack < 0,
    }));
  const [broken, binding] = [true, false].map((wanted) =>
    formatList(
      uniqBy([...ofFlow, ...ofShape], ({ name }) => name)
        .filter(({ isBroken }) => isBroken === wanted)
        .map(({ name, figures }) => `${name} (${figures})`),
    ),
  );
  return sentences(
    broken && `It breaks the limit on ${broken}`,
    binding && `It sits at the limit on ${binding}`,
  );
}

function standing(evidence: Evidence): Finding {
  const { known, subject, layers } = evidence;
  const result = `#${subject.index + 1}, with ${describeObjective(known.problem).symbol} ${formatObjective(subject.outcome.objective)}`;
  const count = formatCount(known.observations.length, 'design');
  const flow = describeFlow(known, pointsOf(subject), layers);
  return finding(
    subject === bestOf(known)
      ? [`The best of ${count} is ${result}.`, flow, limits(evidence)]
      : [
          `None of ${count} has a confirmed result within every limit. The nearest is ${result}.`,
          limits(evidence),
          flow,
        ],
    [subject],
  );
}

/** The lever that does most for the weakest site, net of what it costs the whole. */
function remedy({ known, subject, trials }: Evidence): string | null {
  const { problem } = known;
  const site = weakestSite(known, pointsOf(subject));
  const aim = aimsOf(problem).find(({ gauge }) => gauge.point === site?.point && gauge.at === site?.at);
  if (!site || !aim || !trials) return null;
  const helps = trials.trials.flatMap((trial) => {
    const [there, overall] = [shiftOf(trial, aim.gauge), shiftOf(trial, { measure: 'objective' })];
    if (!there || !overall) return [];
    const gain = (aim.better * there.change - there.doubt) / Math.abs(there.before);
    const loss = Math.max(0, (-direction(problem) * overall.change) / Math.abs(overall.before));
    return gain > loss ? { trial, there, overall, net: gain - loss } : [];
  });
  const most = maxBy(helps, ({ net }) => net);
  if (!most)
    return `No single lever is predicted to help at ${siteName(problem, site)} by more than it costs.`;
  const { trial, there, overall } = most;
  const change = changeName(handleNamed(designSpace(problem), trial.lever), subject.design, trial.amount);
  const [local, whole] = [there, overall].map(({ change, before }) =>
    formatChange(change / Math.abs(before)),
  );
  const broken = limitsBroken(trial, standingsOf(known, pointsOf(subject)));
  const verdict = direction(problem) * overall.change > 0 ? 'better' : 'worse';
  const beyond =
    broken.length > 0
      ? `, but beyond the limit on ${formatList(broken.map(({ bound }) => inSentence(bound.label)))}`
      : '';
  const inAll =
    local === whole ? '' : `, with ${describeObjective(problem).symbol} ${whole} (${verdict}) in all`;
  return `The lever predicted to help most at ${siteName(problem, site)} is ${change}: ${measureName(problem, there)} ${local} there${inAll}${beyond}.`;
}

function record({ known, tests }: Evidence): Finding {
  const ruled = tests.flatMap((test) => (test.ruling ? { ...test, ruling: test.ruling } : []));
  const tally = Object.entries(countBy(ruled, ({ ruling }) => ruling.verdict)).map(
    ([verdict, count]) => `${count} ${VERDICTS[verdict as Verdict]}`,
  );
  const recalled = ruled.slice(-TESTS_RECALLED);
  const accounts = recalled.map((test) => {
    const { claim, problem, pair, ruling } = test;
    const change = changeName(handleNamed(designSpace(problem), claim.lever), pair[0].design, claim.amount);
    const telling =
      describeEvidence(test)[
        ruling.effects
          .filter(({ before }) => before !== null)
          .findLastIndex(({ verdict }) => verdict === ruling.verdict)
      ];
    const evidence = ruling.verdict === 'failed' ? '' : ` ${telling}.`;
    return `${upperFirst(change)}, #${pair[0].index + 1} → #${pair[1].index + 1}: ${VERDICTS[ruling.verdict]}.${evidence}`;
  });
  return finding(
    [ruled.length > 0 && `Claims tested so far: ${formatList(tally)}.`, ...accounts],
    recalled.flatMap(({ pair }) => pair.flatMap(({ index }) => observationAt(known, index) ?? [])),
  );
}

function nextStep(evidence: Evidence): Finding {
  const { known, subject, survey } = evidence;
  const { mostPromising: next } = survey;
  const changes = next && changesBetween(designSpace(known.problem), subject.design, next.design);
  return finding([
    remedy(evidence),
    next &&
      changes &&
      `The most promising untried design is predicted at ${describeObjective(known.problem).symbol} ${formatObjective(next.surrogate.mean)} ± ${formatNumber(next.surrogate.sd, 2)}: ${inWords(changes)}.`,
  ]);
}

/** What limits a free form now, where, and which change should help. */
export function freeFormFindings(evidence: Evidence): Finding[] {
  return [standing, nextStep, record, ({ known }: Evidence) => setbacks(known)]
    .map((find) => find(evidence))
    .filter(({ text }) => text !== '');
}
