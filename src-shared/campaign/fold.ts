import { isEqual } from 'es-toolkit';
import { basisOf } from '../prices/price.ts';
import { evaluatorOf } from '../problem/evaluators.ts';
import type { Region } from '../problem/region.ts';
import { underLock } from './best.ts';
import { designCount, observationAt } from './designs.ts';
import type { Entry } from './events.ts';
import { changeBrief } from './fold/brief.ts';
import { countCall, endCall } from './fold/calls.ts';
import { poseClaim, reopenTests, ruleClaim } from './fold/claims.ts';
import { chargeDeliberation, foldDeliberation } from './fold/deliberation.ts';
import {
  addResults,
  correct,
  enqueue,
  enqueueImported,
  observe,
  observeKnown,
  receive,
  reused,
  setBaseline,
} from './fold/designs.ts';
import { expect } from './fold/expect.ts';
import { initialState } from './fold/initial-state.ts';
import { discardOpenRound, updateRound } from './fold/open-round.ts';
import { answerProposal, propose } from './fold/proposals.ts';
import { askedFor, keepTry, tradeoffUnder } from './fold/tradeoff.ts';
import { MOST_LEADERS } from './leaders.ts';
import { bestOrNearest } from './nearest.ts';
import { currentIteration, lockAfter, openRound } from './rounds.ts';
import type { CampaignState } from './state.ts';
import { longerWait } from './wait.ts';

const BRING_RESULTS = new Set<Entry['event']['type']>([
  'forked',
  'problem-changed',
  'results-imported',
  'baseline-evaluated',
  'starts-chosen',
  'designs-chosen',
  'claim-posed',
  'result-received',
]);

/** The state after these entries, from the start of a log or from `before`, which is left as it was. */
export function fold(entries: readonly Entry[], before?: CampaignState): CampaignState {
  const state = before ? draftOf(before, entries) : initialState(entries[0]);
  for (const entry of entries) {
    expect(entry.seq === state.seq + 1, `event ${entry.seq} follows event ${state.seq}`);
    apply(state, entry);
    if (BRING_RESULTS.has(entry.event.type)) observeKnown(state);
    state.seq = entry.seq;
    state.updatedAt = entry.at;
  }
  return state;
}

/** The lists are copied once for a whole run of entries, which keeps a fold linear. */
function draftOf(state: CampaignState, entries: readonly Entry[]): CampaignState {
  const { observations, pending, rounds, calls, corrections } = state;
  const copiedFor = <Item>(type: Entry['event']['type'], list: Item[]): Item[] =>
    entries.some(({ event }) => event.type === type) ? [...list] : list;
  return {
    ...state,
    observations: [...observations],
    pending: [...pending],
    rounds: [...rounds],
    calls: [...calls],
    notes: copiedFor('note-added', state.notes),
    questions: copiedFor('question-answered', state.questions),
    corrections: [...corrections],
  };
}

function relock(state: CampaignState, lock: Region | null): void {
  const relocked = underLock(state, lock);
  if (relocked.observations !== state.observations)
    relocked.judging ??= { leaders: evaluatorOf(state.problem).cheap ? MOST_LEADERS : 0 };
  Object.assign(state, relocked);
}

function apply(state: CampaignState, { seq, at, event }: Entry): void {
  switch (event.type) {
    case 'created':
      expect(seq === 1, 'the problem is stated twice');
      break;
    case 'forked':
      state.parent = { campaign: event.parent, seq: seq - 1 };
      state.name = event.name;
      state.createdAt = at;
      state.reusable = event.reusable;
      // The parent pays for what was under way.
      state.callsUnderWay = [];
      state.wait = null;
      state.pause = null;
      state.pending = state.pending.map((each) => ({ ...each, known: reused(state, each) ?? each.known }));
      break;
    case 'prior-changed':
      state.priorVersions = [...state.priorVersions, event.priorVersion];
      break;
    case 'problem-changed':
      state.tradeoff = tradeoffUnder(state, event.problem, seq);
      changeBrief(state, { seq, at }, event.problem, event.leaders);
      break;
    case 'change-proposed':
      propose(state, { seq, at }, event);
      break;
    case 'change-answered':
      answerProposal(state, seq, event);
      break;
    case 'best-judged':
      state.judging = null;
      break;
    case 'renamed':
      state.name = event.name;
      break;
    case 'method-changed':
      state.method = { ...state.method, ...event.change };
      if (event.change.advisor === 'claude') state.withoutAdvisor = false;
      break;
    case 'budget-extended':
      state.remaining += event.designs;
      state.finishedEarly = false;
      break;
    case 'finished-early':
      discardOpenRound(state);
      state.remaining = 0;
      state.finishedEarly = true;
      state.pause = null;
      break;
    case 'results-imported':
      discardOpenRound(state);
      // Starts that still await review may be among these results, or no longer be needed.
      if (!state.startsChosen) state.proposedStarts = null;
      for (const result of event.results) enqueueImported(state, result, event);
      break;
    case 'baseline-trimmed':
      state.baselineSettings = event.settings;
      break;
    case 'baseline-evaluated':
      setBaseline(state, event.evaluation);
      state.solverRuns += event.evaluation.solverRuns;
      break;
    case 'starts-proposed':
      state.proposedStarts = { seq, nodes: event.nodes, designs: event.designs };
      break;
    case 'starts-chosen':
      enqueue(state, event.choices, 0);
      state.startsChosen = !event.more;
      state.pause = null;
      break;
    case 'advice-given':
      expect(!openRound(state), 'two iterations are open at once');
      state.rounds.push({
        iteration: state.rounds.length + 1,
        seq,
        advice: event.advice,
        withoutAdvisor: state.withoutAdvisor,
        lock: state.lock,
        review: null,
        answer: null,
        reranked: null,
        chosen: null,
      });
      break;
    case 'review-opened':
      relock(state, updateRound(state, { review: { seq }, answer: null }).lock);
      break;
    case 'review-answered': {
      const { type: _type, review, ...answer } = event;
      const round = updateRound(state, { answer, reference: bestOrNearest(state)?.index });
      expect(round.review?.seq === review, 'an answer names no open review');
      if (!event.searchOnly) relock(state, lockAfter(round, event.edit));
      state.pause = null;
      break;
    }
    case 'designs-chosen': {
      const chosen = enqueue(state, event.choices, currentIteration(state));
      const round = updateRound(state, { chosen, reranked: event.reranked ? { seq } : null });
      if (round.answer?.searchOnly) {
        state.lock = lockAfter(round, round.answer.edit);
        state.lockIsLimit = false;
      }
      state.remaining -= chosen.length;
      break;
    }
    case 'result-received':
    case 'design-evaluated': {
      // A design has one result: the same again changes nothing, and another corrects it.
      const { index, evaluation } = event;
      const counted = observationAt(state, index);
      if (!counted) (event.type === 'result-received' ? receive : observe)(state, index, evaluation);
      else if (!isEqual(counted.evaluation, evaluation)) correct(state, { seq, at }, index, evaluation);
      break;
    }
    case 'results-added':
      addResults(state, event.index, event.evaluation);
      break;
    case 'result-corrected':
      correct(state, { seq, at }, event.subject, event.evaluation);
      reopenTests(state, event.subject);
      // The best that they trailed may have fallen.
      if (state.observations.some(({ outcome }) => outcome.status === 'unchecked'))
        state.judging ??= { leaders: MOST_LEADERS };
      break;
    case 'best-checked':
      state.check = event.check;
      break;
    case 'limits-priced':
      state.pricing = { basis: basisOf(state), prices: event.prices };
      break;
    case 'claim-posed':
      poseClaim(state, { seq, at }, event);
      break;
    case 'claim-ruled':
      ruleClaim(state, event);
      break;
    case 'tradeoff-asked':
      state.tradeoff = askedFor(state, event.sweep, seq);
      break;
    case 'tradeoff-solved':
      keepTry(state, event.design, event.evaluation, event.level);
      break;
    case 'tradeoff-traced':
      state.tradeoff &&= { ...state.tradeoff, traced: basisOf(state) };
      break;
    case 'deliberation-begun':
    case 'deliberation-spoke':
    case 'deliberation-used-tool':
    case 'deliberation-paused':
    case 'deliberation-resumed':
    case 'deliberation-ended':
      foldDeliberation(state, { seq, at }, event);
      break;
    case 'call-sent':
      state.callsUnderWay = [...state.callsUnderWay, { seq, call: event.call }];
      break;
    case 'call-deferred':
      endCall(state, event.sent);
      state.wait = longerWait(state.wait, event.wait);
      break;
    case 'model-called':
      endCall(state, event.sent);
      countCall(state, { seq, at }, event.call);
      chargeDeliberation(state, event.call);
      break;
    case 'paused':
      state.pause = event.pause;
      state.wait = null;
      break;
    case 'resumed':
      state.pause = null;
      state.failuresCountFrom = state.pending[0]?.index ?? designCount(state);
      state.withoutAdvisor ||= event.withoutAdvisor;
      if (event.withoutAdvisor && openRound(state)) updateRound(state, { withoutAdvisor: true });
      break;
    case 'note-added':
      state.notes.push({ seq, at, text: event.text, design: event.design });
      break;
    case 'question-answered':
      state.questions.push({ seq, at, question: event.question, answer: event.answer });
      break;
  }
}
