import { maxBy, sortBy, uniqBy } from 'es-toolkit';
import { observationAt } from '../../../src-shared/campaign/designs.ts';
import type { Knowledge } from '../../../src-shared/campaign/observation.ts';
import type { ClaimTest } from '../../../src-shared/campaign/state.ts';
import { canMoveAlone } from '../../../src-shared/claims/change.ts';
import type { Claim, Effect } from '../../../src-shared/claims/claim.ts';
import {
  type Gauge,
  isProportional,
  isSameGauge,
  isTransition,
  resolutionOf,
  type Site,
  signOf,
} from '../../../src-shared/claims/effect.ts';
import { claimOf } from '../../../src-shared/claims/statement.ts';
import {
  aimsOf,
  BINDING_ROOM,
  limitsBroken,
  type Shift,
  type Standing,
  shiftOf,
  standingsOf,
  type Trial,
  type Trials,
} from '../../../src-shared/claims/trial.ts';
import { placeOf, siteName } from '../../../src-shared/claims/words.ts';
import { isSolved } from '../../../src-shared/flow.ts';
import { inSentence } from '../../../src-shared/format.ts';
import { tidy } from '../../../src-shared/formats/numbers.ts';
import { POINT_MEASURES } from '../../../src-shared/measures/point.ts';
import { direction } from '../../../src-shared/problem/objective.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';
import { weakestSite } from './sites.ts';

const MOST_CLAIMS = 3;
/** An effect is claimed when it is predicted to clear the solver's noise by this many deviations. */
const LEAST_CONFIDENCE = 1.5;
/** More confidence than this makes a claim no better. */
const AMPLE_CONFIDENCE = 4;
/** A change of transition is trusted less than the noise alone would say, as no model corrects the prior's. */
const TRANSITION_DOUBT = 0.012;
const LEAST_CHANCE_TO_SOLVE = 0.5;
/** A loss is laid to a limit when the opposite step loses at most this share as much. */
const LOPSIDED = 0.3;
/** A step that changes some drag by this share goes over an edge, where a result is hard to confirm. */
const VIOLENT = 0.15;

/** A shift that is likely to show in a test. */
interface Sure extends Shift {
  confidence: number;
}

interface Option {
  trial: Trial;
  sure: Sure[];
}

interface Draft {
  trial: Trial;
  effects: Sure[];
  reason: string;
}

interface Scene {
  known: Knowledge;
  trials: Trial[];
  standings: Standing[];
  weakest: Site | null;
}

/** The corrected model and the prior have to agree, and the more modest of them counts. */
function confidenceIn(shift: Shift): number {
  const { change, before, doubt, byPrior } = shift;
  const modest = Math.min(Math.abs(change), Math.sign(change) * (byPrior ?? change));
  const noise = resolutionOf(shift, before);
  return (modest - noise) / Math.hypot(noise, doubt, isTransition(shift) ? TRANSITION_DOUBT : 0);
}

function effectOf({ measure, point, at, change }: Shift): Effect {
  const place = { ...(point !== undefined && { point }), ...(at !== undefined && { at }) };
  return { measure, ...place, way: change > 0 ? 'up' : 'down', predicted: tidy(change, 3) };
}

/** The opposite change with the opposite effect is the same claim. */
function wasRefuted(tests: ClaimTest[], { lever, amount }: Trial, shift: Shift): boolean {
  return tests.some(
    ({ claim, ruling }) =>
      claim.lever === lever &&
      claim.effects.some(
        (effect, place) =>
          ruling?.effects[place].verdict === 'refuted' &&
          isSameGauge(effect, shift) &&
          signOf(effect) * claim.amount * shift.change * amount > 0,
      ),
  );
}

function moving({ sure }: Option, gauge: Gauge, sign: number): Sure | undefined {
  return sure.find((shift) => isSameGauge(shift, gauge) && sign * shift.change > 0);
}

function objectiveMoving({ known }: Scene, option: Option, sign: 1 | -1): Sure | undefined {
  return moving(option, { measure: 'objective' }, sign * direction(known.problem));
}

/** Where the measure that the objective is made of gains (1) or loses (-1), the surest first. */
function aimsMoving({ known }: Scene, option: Option, sign: 1 | -1): Sure[] {
  const found = aimsOf(known.problem).flatMap(
    ({ gauge, better }) => moving(option, gauge, sign * better) ?? [],
  );
  return sortBy(found, [({ confidence }) => -confidence]);
}

/** The transition that moves most at a site: aft for 1, and forward for -1. */
function transitionAt({ sure }: Option, { point, at }: Gauge, sign: 1 | -1): Sure[] {
  const there = sure.filter((shift) => isTransition(shift) && shift.point === point && shift.at === at);
  const most = maxBy(there, ({ change }) => Math.abs(change));
  return most && sign * most.change > 0 ? [most] : [];
}

function inwards({ bound }: Standing): 1 | -1 {
  return bound.side === 'min' ? 1 : -1;
}

/** A change that brings a broken limit nearer, and what it does to the objective. */
function repairs(scene: Scene, option: Option): Draft[] {
  return scene.standings
    .filter(({ room }) => room < 0)
    .flatMap((standing) => {
      const mending = moving(option, standing.gauge, inwards(standing));
      const objective = objectiveMoving(scene, option, 1) ?? objectiveMoving(scene, option, -1);
      const reason = `A way towards the limit on ${inSentence(standing.bound.label)}, which this design breaks.`;
      return mending && objective ? { ...option, effects: [mending, objective], reason } : [];
    });
}

/** A change that gains within every limit, with where the gain comes from. */
function gains(scene: Scene, option: Option): Draft[] {
  const gain = objectiveMoving(scene, option, 1);
  if (!gain || limitsBroken(option.trial, scene.standings).length > 0) return [];
  const [source] = aimsMoving(scene, option, 1);
  const effects = [...(source ? transitionAt(option, source, 1) : []), ...(source ? [source] : []), gain];
  return [{ ...option, effects, reason: 'A gain that is predicted to keep within the limits.' }];
}

/** A change that gains, as a whole or at one site, but for a limit on the flow that it breaks. */
function barredGains(scene: Scene, option: Option): Draft[] {
  const { problem } = scene.known;
  const overall = shiftOf(option.trial, { measure: 'objective' });
  const gain = objectiveMoving(scene, option, 1) ?? aimsMoving(scene, option, 1).at(0);
  if (!gain || !overall || direction(problem) * overall.change <= 0) return [];
  return limitsBroken(option.trial, scene.standings).flatMap((standing) => {
    const crossing = moving(option, standing.gauge, -inwards(standing));
    const reason = `It would gain${placeOf(problem, gain)} if the limit on ${inSentence(standing.bound.label)} allowed.`;
    return crossing ? { ...option, effects: [...transitionAt(option, gain, 1), gain, crossing], reason } : [];
  });
}

function oppositeOf({ trials }: Scene, { trial: { lever, amount } }: Option): Trial | undefined {
  return trials.find((other) => other.lever === lever && other.amount === -amount);
}

/** What it costs to draw away from a limit on the flow that binds. */
function prices(scene: Scene, option: Option): Draft[] {
  const [cost, opposite] = [objectiveMoving(scene, option, -1), oppositeOf(scene, option)];
  const otherWay = opposite && shiftOf(opposite, { measure: 'objective' });
  // Near an optimum a step either way loses, which says nothing of the limit.
  if (!cost || !otherWay || otherWay.change / cost.change > LOPSIDED) return [];
  return scene.standings
    .filter(({ room }) => room >= 0 && room <= BINDING_ROOM)
    .flatMap((standing) => {
      const leaving = moving(option, standing.gauge, inwards(standing));
      const reason = `More room at the limit on ${inSentence(standing.bound.label)} has a price.`;
      return leaving ? { ...option, effects: [leaving, cost], reason } : [];
    });
}

/** A gain at one site that is paid for at another. */
function trades(scene: Scene, option: Option): Draft[] {
  const [loss] = aimsMoving(scene, option, -1);
  if (!loss) return [];
  const name = ({ point = 0, at }: Gauge): string => siteName(scene.known.problem, { point, at });
  return aimsMoving(scene, option, 1).map((gain) => ({
    ...option,
    effects: [...transitionAt(option, gain, 1), gain, loss],
    reason: `A trade: it favours ${name(gain)} over ${name(loss)}.`,
  }));
}

/** How a laminar run decides the drag at one site. */
function mechanisms(scene: Scene, option: Option): Draft[] {
  return ([1, -1] as const).flatMap((sign) =>
    aimsMoving(scene, option, sign).flatMap((aim) =>
      transitionAt(option, aim, sign).map((transition) => {
        const side = transition.measure === 'transitionTop' ? 'upper' : 'lower';
        const reason =
          sign > 0
            ? `A longer laminar run on the ${side} surface would pay there.`
            : `The design rests on its laminar run on the ${side} surface.`;
        return { ...option, effects: [transition, aim], reason };
      }),
    ),
  );
}

/** Where a limit on the shape bars one way and the other way loses, the limit has a price. */
function shapeLimits(scene: Scene, option: Option): Draft[] {
  const limit = oppositeOf(scene, option)?.blockedBy;
  const cost = objectiveMoving(scene, option, -1);
  if (!limit || !cost) return [];
  const [source] = aimsMoving(scene, option, -1);
  const effects = [...(source ? transitionAt(option, source, -1) : []), cost];
  return [{ ...option, effects, reason: `A limit (${inSentence(limit)}) bars the opposite change.` }];
}

/** The most useful first. */
const KINDS = [repairs, gains, barredGains, trades, prices, mechanisms, shapeLimits];

/** A claim is as sure as its weakest effect. One that names a mechanism, or helps where help is needed, says more. */
function worthOf({ known, weakest }: Scene, { trial, effects }: Draft): number {
  const helpsWeakest = aimsOf(known.problem).some(
    ({ gauge, better }) =>
      gauge.point === weakest?.point &&
      gauge.at === weakest?.at &&
      effects.some((effect) => isSameGauge(effect, gauge) && better * effect.change > 0),
  );
  const sureness = Math.min(AMPLE_CONFIDENCE, ...effects.map(({ confidence }) => confidence));
  const violence = Math.max(
    0,
    ...trial.shifts.filter(isProportional).map(({ change, before }) => Math.abs(change / before)),
  );
  return sureness + Number(effects.some(isTransition)) + Number(helpsWeakest) - violence / VIOLENT;
}

/**
 * Up to three claims about the best design, each of another kind or at least another lever. A lever that was
 * tested on this design is left alone, and so is any effect that a test has refuted.
 */
export function chooseClaims(known: Knowledge, { from, trials }: Trials, tests: ClaimTest[]): Claim[] {
  const subject = observationAt(known, from);
  if (!subject || !canMoveAlone(designSpace(known.problem), subject.design)) return [];
  const points = subject.evaluation.points.filter(isSolved);
  const isMeasured = ({ measure, point = 0 }: Gauge): boolean =>
    measure === 'objective' ||
    POINT_MEASURES[measure].needs.every((output) => points[point][output] !== undefined);
  const options = trials
    .filter(({ solves }) => solves >= LEAST_CHANCE_TO_SOLVE)
    .filter(({ lever }) => !tests.some(({ claim }) => claim.lever === lever && claim.from === from))
    .map((trial) => ({
      trial,
      sure: trial.shifts
        .map((shift) => ({ ...shift, confidence: confidenceIn(shift) }))
        .filter(
          (shift) =>
            shift.confidence >= LEAST_CONFIDENCE && isMeasured(shift) && !wasRefuted(tests, trial, shift),
        ),
    }));
  const scene = { known, trials, standings: standingsOf(known, points), weakest: weakestSite(known, points) };
  const byKind = KINDS.map((kind) =>
    sortBy(
      options.flatMap((option) => kind(scene, option)),
      [(draft) => -worthOf(scene, draft)],
    ),
  );
  const chosen: Draft[] = [];
  // A second pass lets a kind fill a place that the others left empty.
  for (const drafts of [...byKind, ...byKind]) {
    const fresh = drafts.find((draft) => chosen.every(({ trial }) => trial.lever !== draft.trial.lever));
    if (fresh) chosen.push(fresh);
  }
  return uniqBy(chosen, ({ reason }) => reason)
    .slice(0, MOST_CLAIMS)
    .map(({ trial: { lever, amount }, effects, reason }) =>
      claimOf(
        known,
        { lever, amount: tidy(amount), effects: effects.map(effectOf), reason, from },
        'builtin',
      ),
    );
}
