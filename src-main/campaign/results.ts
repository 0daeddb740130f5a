import { difference, isEqual, pick, upperFirst } from 'es-toolkit';
import { allChosen, designCount, observationAt, pendingAt } from '../../src-shared/campaign/designs.ts';
import type { CampaignEvent, KnownResult, Subject } from '../../src-shared/campaign/events.ts';
import type { Measurement, Taken } from '../../src-shared/campaign/measurement.ts';
import { startsNeeded } from '../../src-shared/campaign/progress.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { conditionsOf, evaluationOf, subjectPhrase } from '../../src-shared/campaign/subject.ts';
import { UserError } from '../../src-shared/errors.ts';
import { type Evaluation, fileReply, type Reply } from '../../src-shared/evaluation.ts';
import { isSolved, type PointResult } from '../../src-shared/flow.ts';
import { formatList } from '../../src-shared/format.ts';
import { statedValue } from '../../src-shared/measures/measure.ts';
import { COEFFICIENTS, OPTIONAL_OUTPUTS, OUTPUTS } from '../../src-shared/measures/point.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import { evaluatorOf, sourceOf } from '../../src-shared/problem/evaluators.ts';
import { ROUNDING } from '../../src-shared/problem/grid.ts';
import { outputsRead } from '../../src-shared/problem/needs.ts';
import { pointName } from '../../src-shared/problem/operating-points.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { examine, importedDesign, shortened } from './admission.ts';
import { protectAnswer, requireRoomFor } from './amend.ts';
import type { CampaignLog } from './log.ts';

const STATED_DIGITS = 6;
const BY_NUMBER = 'in the app, or in a sheet, with its number in a column "design"';

/** A waiting design typed to a few digits must not become a second design beside it. */
function refuseRounded(state: CampaignState, design: Design): void {
  if (!evaluatorOf(state.problem).byHand) return;
  const { variables } = designSpace(state.problem);
  const meant = state.pending.find(
    (waiting) =>
      waiting.chosenBy !== 'imported' &&
      variables.every(
        ({ name, min, max, step }) =>
          Math.abs(waiting.design[name] - design[name]) <= (step ? 0 : ROUNDING.most * (max - min)),
      ),
  );
  if (!meant) return;
  throw new UserError(
    `A row is nearly, but not exactly, ${subjectPhrase(meant.index)}, which waits for a result. Enter that ${BY_NUMBER}.`,
  );
}

/** A table that leaves out a cause, or what the problem does not read, does not thereby change a result. */
function saysTheSame({ problem }: CampaignState, before: Evaluation, { points }: Reply): boolean {
  return points.every((point, place) => {
    const old = before.points[place];
    if (!isSolved(point) || !isSolved(old)) return !isSolved(point) && !isSolved(old);
    const read = [...COEFFICIENTS, ...outputsRead(problem, place)];
    return isEqual(pick(point, read), pick(old, read));
  });
}

/** Null where the campaign has that result already. Only a result that is given by number can correct one. */
function eventFor(
  state: CampaignState,
  subject: Subject,
  reply: Reply,
  isNumbered: boolean,
): CampaignEvent | null {
  const before = evaluationOf(state, subject);
  const evaluation = fileReply(reply, conditionsOf(state, subject));
  if (before && sourceOf(before).byHand) {
    const lacks = subject !== 'baseline' && observationAt(state, subject)?.lacks;
    if (isNumbered ? isEqual(before.points, reply.points) : saysTheSame(state, before, reply)) return null;
    if (isNumbered || lacks) return { type: 'result-corrected', subject, evaluation };
    throw new UserError(
      `A row gives ${subjectPhrase(subject)} another result than it has. Correct that ${BY_NUMBER}.`,
    );
  }
  if (!before && evaluatorOf(state.problem).byHand) {
    if (subject === 'baseline') return { type: 'baseline-evaluated', evaluation };
    if (pendingAt(state, subject)) return { type: 'result-received', index: subject, evaluation };
  }
  if (!isNumbered) return null;
  throw new UserError(
    before
      ? 'Only a result that was entered or imported can be corrected.'
      : `${upperFirst(subjectPhrase(subject))} is not waiting for a result.`,
  );
}

function asMeasured(point: PointResult): PointResult {
  return isSolved(point) ? { ...point, status: 'confirmed' } : point;
}

function statedValues(point: PointResult): string[] {
  if (!isSolved(point)) return [`${point.status} (${point.cause})`];
  return [...COEFFICIENTS, ...OPTIONAL_OUTPUTS].flatMap((name) =>
    point[name] === undefined ? [] : statedValue(OUTPUTS[name], point[name], STATED_DIGITS),
  );
}

/** A stale sheet or a slip in a variable is taken like any other row, so the expert is told what it did. */
function describeChanges(before: CampaignState, after: CampaignState): string[] {
  const { problem } = after;
  const corrected = after.corrections.slice(before.corrections.length).flatMap(({ subject, before: old }) =>
    (evaluationOf(after, subject)?.points ?? []).flatMap((point, place) => {
      const [was, is] = [old.points[place], point].map(statedValues);
      const [from, to] = [difference(was, is), difference(is, was)].map(
        (values) => formatList(values) || 'nothing',
      );
      const where = old.points.length > 1 ? ` at ${pointName(problem, place)}` : '';
      return from === to
        ? []
        : `${upperFirst(subjectPhrase(subject))}${where} had ${from}, and now has ${to}`;
    }),
  );
  const added = allChosen(after)
    .slice(designCount(before))
    .map(({ index, design }) => `${designSpace(problem).label(design)} is new, as ${subjectPhrase(index)}`);
  return [...corrected, ...added];
}

/** Adds results that another campaign has already admitted. */
export function importKnown(log: CampaignLog, results: KnownResult[]): void {
  if (results.length === 0) return;
  requireRoomFor(log, Math.max(0, results.length - startsNeeded(log.state)));
  log.append({ type: 'results-imported', results });
}

/** The one way in for results that the expert brings, typed or in a table. All are taken, or none. */
export function takeResults(log: CampaignLog, measurements: Measurement[]): Taken {
  const { state } = log;
  const { doubts, blocking } = examine(state, measurements);
  if (blocking.length > 0) {
    const cure =
      'Nothing was taken. Mend these values or, if they are right, write "confirmed" in a column "status".';
    throw new UserError([...blocking, cure].join('\n'));
  }

  const space = designSpace(state.problem);
  const held = new Map(allChosen(state).map(({ design, index }) => [space.key(design), index]));
  const fresh = new Map<string, KnownResult>();
  const changes = new Map<Subject, CampaignEvent | null>();
  for (const { points, ...about } of measurements) {
    const isNumbered = 'subject' in about;
    const reply: Reply = {
      source: 'manual',
      points: isNumbered ? points.map(asMeasured) : points,
      solverRuns: 0,
    };
    const design = isNumbered ? {} : importedDesign(space, about.design);
    const subject = isNumbered ? about.subject : held.get(space.key(design));
    if (subject === undefined ? fresh.has(space.key(design)) : changes.has(subject))
      throw new UserError(
        `${subject === undefined ? space.label(design) : upperFirst(subjectPhrase(subject))} is listed twice.`,
      );
    if (subject !== undefined) changes.set(subject, eventFor(state, subject, reply, isNumbered));
    else {
      refuseRounded(state, design);
      fresh.set(space.key(design), { design, evaluation: fileReply(reply, space.conditions(design)) });
    }
  }

  const events = [...changes.values()].filter((event) => event !== null);
  if (fresh.size > 0 || events.some(({ type }) => type === 'result-corrected')) protectAnswer(state);
  importKnown(log, [...fresh.values()]);
  for (const event of events) log.append(event);
  const corrected = log.state.corrections.length - state.corrections.length;
  return {
    taken: events.length - corrected + fresh.size,
    corrected,
    known: changes.size - events.length,
    changes: shortened(describeChanges(state, log.state)),
    doubts,
  };
}
