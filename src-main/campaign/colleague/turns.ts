import { truncate } from 'es-toolkit/compat';
import { isColleague, isCurrent } from '../../../src-shared/campaign/colleague.ts';
import type { Deliberation, ToolCall } from '../../../src-shared/campaign/deliberation.ts';
import { messageOf, UserError } from '../../../src-shared/errors.ts';
import type { Conversation, PastTurn, Said, ToolUse } from '../../advisor/conversation.ts';
import { consultation } from '../consult.ts';
import { canAskAgain, isLastTurn, mustConclude } from './allowance.ts';
import { CONCLUDE, readConclusion } from './conclude.ts';
import { type Desk, latestDeliberation } from './desk.ts';
import { withoutOwnWords } from './history.ts';
import { toolsFor } from './tools.ts';

const MOST_CALLS_IN_A_TURN = 6;
const LONGEST = { name: 60, summary: 200, fault: 1500 };
const REMINDERS = {
  spent: 'Your turns with tools are used up. Call conclude now, and nothing else.',
  idle: 'Nothing reaches the expert until you call conclude.',
};

/** Where a call stands in a deliberation. */
interface Place {
  conversation: Conversation;
  said: Said;
  turn: number;
  call: number;
}

/** Ends the deliberation, unless it throws. */
async function conclude(desk: Desk, input: unknown, { conversation, said, turn }: Place): Promise<void> {
  const { log } = desk;
  const deliberation = latestDeliberation(log.state);
  // A fault may quote the model's own figures back to it.
  const results = deliberation.turns.flatMap(({ calls }) =>
    calls.flatMap(({ result, failed }) => (failed ? [] : result)),
  );
  const { conclusion, proposal } = await readConclusion(desk, input, {
    model: said.model,
    sources: [conversation.system, withoutOwnWords(conversation.opening), ...results],
    isFinal: isLastTurn(deliberation, turn),
  });
  const isLogged = log.state.proposals.some(({ seq, words }) => seq > deliberation.seq && words === null);
  if (proposal && !isLogged && isCurrent(log.state, deliberation))
    log.append({ type: 'change-proposed', ...proposal });
  log.append({ type: 'deliberation-ended', how: 'concluded', conclusion });
}

/** Runs one call and logs what came of it, a fault included. */
async function use(desk: Desk, { name, input }: ToolUse, place: Place): Promise<void> {
  const { log, signal } = desk;
  const asked = { tool: truncate(name, { length: LONGEST.name }), input: JSON.stringify(input ?? null) };
  let call: ToolCall;
  try {
    if (place.call >= MOST_CALLS_IN_A_TURN)
      throw new UserError(`A turn has at most ${MOST_CALLS_IN_A_TURN} calls.`);
    if (name === CONCLUDE.name) return await conclude(desk, input, place);
    if (mustConclude(latestDeliberation(log.state), place.turn)) throw new UserError(REMINDERS.spent);
    const tool = toolsFor(log.state).find((each) => each.name === name);
    if (!tool) throw new UserError('There is no such tool.');
    call = { ...asked, ...(await tool.run(desk, input)), failed: false };
  } catch (error) {
    signal.throwIfAborted();
    const result = truncate(messageOf(error), { length: LONGEST.fault });
    const summary = truncate(`${asked.tool} was refused: ${result.split('\n')[0]}`, {
      length: LONGEST.summary,
    });
    call = { ...asked, summary, result, failed: true };
  }
  signal.throwIfAborted();
  log.append({ type: 'deliberation-used-tool', call });
}

function pastTurn(deliberation: Deliberation, said: Said, turn: number): PastTurn {
  const idle = said.uses.length === 0 ? REMINDERS.idle : null;
  const reminder = mustConclude(deliberation, turn + 1) ? REMINDERS.spent : idle;
  return { said, calls: deliberation.turns[turn].calls, reminder };
}

function isOvertaken({ log: { state } }: Desk): boolean {
  return !(isColleague(state) && isCurrent(state, latestDeliberation(state)));
}

/** A reply under an old brief or lock is of no use, and would hold up the next deliberation, so its call is ended. */
async function unlessOvertaken(
  desk: Desk,
  ask: (signal: AbortSignal) => Promise<Said | null>,
): Promise<Said | null> {
  const overtaken = new AbortController();
  const unwatch = desk.watch?.(() => isOvertaken(desk) && overtaken.abort());
  try {
    return await ask(AbortSignal.any([desk.signal, overtaken.signal]));
  } catch (error) {
    if (desk.signal.aborted || !overtaken.signal.aborted) throw error;
    return null;
  } finally {
    unwatch?.();
  }
}

/**
 * Takes the open deliberation from its first turn to its end. What the log holds is neither asked nor run again.
 * Once it `isTooLate`, a reply that is under way is still read, and no other is bought.
 */
export async function takeTurns(desk: Desk, isTooLate: () => boolean): Promise<void> {
  const { log, thinking } = desk;
  const deliberation = (): Deliberation => latestDeliberation(log.state);
  const isOver = (): boolean => {
    if (!deliberation().ended && isOvertaken(desk))
      log.append({ type: 'deliberation-ended', how: 'overtaken' });
    return deliberation().ended !== null;
  };
  const claude = await desk.claude();
  const { system, prompt } = log.attached('transcript', deliberation());
  const conversation: Conversation = {
    name: `deliberation ${deliberation().seq}`,
    system,
    tools: [...toolsFor(log.state), CONCLUDE],
    opening: prompt,
    past: [],
    onText: (text) => thinking?.show(text),
    canAskAgain: () => !isTooLate() && canAskAgain(deliberation()),
  };
  for (let turn = 0; !isOver(); turn++) {
    const said = isTooLate()
      ? null
      : await unlessOvertaken(desk, (signal) =>
          claude.takeTurn({ ...consultation(desk), signal }, conversation),
        );
    if (!said)
      return log.append({
        type: 'deliberation-ended',
        how: isTooLate() || isOvertaken(desk) ? 'overtaken' : 'limit',
      });
    thinking?.show('');
    if (!deliberation().turns[turn]) log.append({ type: 'deliberation-spoke', text: said.text });
    for (let call = deliberation().turns[turn].calls.length; call < said.uses.length && !isOver(); call++)
      await use(desk, said.uses[call], { conversation, said, turn, call });
    if (!isOver() && isLastTurn(deliberation(), turn))
      log.append({ type: 'deliberation-ended', how: 'limit' });
    conversation.past.push(pastTurn(deliberation(), said, turn));
  }
}
