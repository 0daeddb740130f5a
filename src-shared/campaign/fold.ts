import { UserError } from '../errors.ts';
import type { Evaluation } from '../flow.ts';
import { designSpace } from '../problem/space.ts';
import { bestOf, bestSoFar, betterOf, outcomeOf } from './best.ts';
import type { Choice, Entry, KnownResult, Subject } from './events.ts';
import { currentIteration, lockAfter, openRound } from './rounds.ts';
import type { CampaignState, PendingDesign, Round } from './state.ts';

/** The state after these entries, from the start of a log or from `before`, which is left as it was. */
export function fold(entries: readonly Entry[], before?: CampaignState): CampaignState {
  const state = before ? draftOf(before, entries) : initialState(entries[0]);
  for (const entry of entries) {
    expect(entry.seq === state.seq + 1, `event ${entry.seq} follows event ${state.seq}`);
    apply(state, entry);
    state.seq = entry.seq;
    state.updatedAt = entry.at;
  }
  return state;
}

function expect(holds: unknown, fault: string): asserts holds {
  if (!holds) throw new UserError(`The campaign's log is damaged: ${fault}.`);
}

function initialState(first: Entry | undefined): CampaignState {
  expect(first?.event.type === 'created', 'it does not begin with the problem');
  const { problem, method, priorVersion } = first.event;
  return {
    seq: 0,
    name: problem.name,
    createdAt: first.at,
    updatedAt: first.at,
    problem,
    method,
    priorVersion,
    parent: null,
    reusable: [],
    baseline: null,
    proposedStarts: null,
    startsChosen: false,
    observations: [],
    pending: [],
    best: null,
    remaining: problem.budget.iterations,
    rounds: [],
    lock: null,
    pause: null,
    withoutAdvisor: false,
    failuresInARow: 0,
    solverRuns: 0,
    usage: { calls: 0, inputTokens: 0, cachedTokens: 0, outputTokens: 0, cost: 0 },
    calls: [],
    notes: [],
    questions: [],
    corrections: [],
  };
}

/** The lists are copied once for a whole run of entries, which keeps a fold linear. */
function draftOf(state: CampaignState, entries: readonly Entry[]): CampaignState {
  const { observations, pending, rounds, calls } = state;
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
    corrections: copiedFor('result-corrected', state.corrections),
  };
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
      state.pause = null;
      state.pending = state.pending.map((each) => ({ ...each, known: reused(state, each) ?? each.known }));
      break;
    case 'renamed':
      state.name = event.name;
      break;
    case 'method-changed':
      state.method = { ...state.method, ...event.change };
      break;
    case 'budget-extended':
      state.remaining += event.designs;
      break;
    case 'results-imported':
      discardOpenRound(state);
      // Starts that still await review may be among these results, or no longer be needed.
      if (!state.startsChosen) state.proposedStarts = null;
      for (const result of event.results) enqueueImported(state, result);
      break;
    case 'baseline-evaluated':
      state.baseline = event.evaluation;
      state.solverRuns += event.evaluation.solverRuns;
      break;
    case 'starts-proposed':
      state.proposedStarts = { seq, nodes: event.nodes, designs: event.designs };
      break;
    case 'starts-chosen':
      enqueue(state, event.choices, 0);
      state.startsChosen = true;
      state.pause = null;
      break;
    case 'advice-given':
      expect(!openRound(state), 'two iterations are open at once');
      state.rounds.push({
        iteration: state.rounds.length + 1,
        fit: event.fit,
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
      updateRound(state, { review: { seq, shortlist: event.shortlist }, answer: null });
      break;
    case 'review-answered': {
      const round = updateRound(state, { answer: { by: event.by, edit: event.edit } });
      expect(round.review?.seq === event.review, 'an answer names no open review');
      state.pause = null;
      break;
    }
    case 'designs-chosen': {
      const chosen = enqueue(state, event.choices, currentIteration(state));
      const round = updateRound(state, { chosen, reranked: event.shortlist ?? null });
      state.lock = lockAfter(round, round.answer?.edit ?? {});
      state.remaining -= chosen.length;
      break;
    }
    case 'result-received': {
      const place = event.index - state.observations.length;
      expect(state.pending[place], `design ${event.index + 1} is not waiting for a result`);
      state.pending[place] = { ...state.pending[place], known: event.evaluation };
      break;
    }
    case 'design-evaluated':
      observe(state, event.index, event.evaluation);
      break;
    case 'result-corrected': {
      const before = correct(state, event.subject, event.evaluation);
      if (event.evaluation.source === 'manual')
        state.corrections.push({ seq, at, subject: event.subject, before });
      else state.solverRuns += Math.max(0, event.evaluation.solverRuns - before.solverRuns);
      break;
    }
    case 'model-called': {
      const { call } = event;
      state.calls.push({ seq, at, iteration: currentIteration(state), ...call });
      state.usage = {
        calls: state.usage.calls + 1,
        inputTokens: state.usage.inputTokens + call.inputTokens,
        cachedTokens: state.usage.cachedTokens + call.cachedTokens,
        outputTokens: state.usage.outputTokens + call.outputTokens,
        cost: state.usage.cost + call.cost,
      };
      break;
    }
    case 'paused':
      state.pause = event.pause;
      break;
    case 'resumed':
      state.pause = null;
      state.failuresInARow = 0;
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

function updateRound(state: CampaignState, change: Partial<Round>): Round {
  const round = openRound(state);
  expect(round, 'a step of an iteration comes before its advice');
  const updated = { ...round, ...change };
  state.rounds[state.rounds.length - 1] = updated;
  return updated;
}

/** Its advice and shortlist rest on results that have since changed. */
function discardOpenRound(state: CampaignState): void {
  if (openRound(state)) state.rounds.pop();
  // Only an answer to that round's review would have lifted this pause.
  if (state.pause?.cause === 'exhausted') state.pause = null;
}

function reused({ problem, reusable }: CampaignState, { design }: Pick<Choice, 'design'>): Evaluation | null {
  if (reusable.length === 0) return null;
  const { variables } = designSpace(problem);
  const match = reusable.find((other) => variables.every(({ name }) => other.design[name] === design[name]));
  return match?.evaluation ?? null;
}

function push(state: CampaignState, design: Omit<PendingDesign, 'index'>): number {
  const index = state.observations.length + state.pending.length;
  state.pending.push({ index, ...design });
  return index;
}

function enqueue(state: CampaignState, choices: Choice[], iteration: number): number[] {
  state.withoutAdvisor = false;
  return choices.map((choice) => push(state, { ...choice, iteration, known: reused(state, choice) }));
}

function enqueueImported(state: CampaignState, { design, evaluation }: KnownResult): void {
  push(state, {
    design,
    iteration: state.rounds.length,
    chosenBy: 'imported',
    forecast: null,
    known: evaluation,
  });
}

function observe(state: CampaignState, index: number, evaluation: Evaluation): void {
  const next = state.pending.shift();
  expect(next?.index === index, `design ${index + 1} has a result out of turn`);
  const { known: _known, ...chosen } = next;
  const observation = { ...chosen, evaluation, outcome: outcomeOf(state, chosen, evaluation) };
  state.observations.push(observation);
  state.best = betterOf(state.problem, bestOf(state), observation)?.index ?? null;
  state.solverRuns += evaluation.solverRuns;
  const failedHere = observation.outcome.status === 'failed' && next.chosenBy !== 'imported';
  state.failuresInARow = failedHere ? state.failuresInARow + 1 : 0;
}

/** Returns the evaluation that was replaced. */
function correct(state: CampaignState, subject: Subject, evaluation: Evaluation): Evaluation {
  const before = subject === 'baseline' ? state.baseline : state.observations[subject]?.evaluation;
  expect(before, 'a correction names no result');
  if (subject === 'baseline') state.baseline = evaluation;
  state.observations = state.observations.map((each) => {
    if (subject !== 'baseline' && each.index !== subject) return each;
    const current = each.index === subject ? evaluation : each.evaluation;
    return { ...each, evaluation: current, outcome: outcomeOf(state, each, current) };
  });
  state.best = bestSoFar(state).at(-1)?.index ?? null;
  discardOpenRound(state);
  return before;
}
