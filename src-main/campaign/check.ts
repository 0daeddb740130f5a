import { mapValues } from 'es-toolkit';
import { deflectFlap } from '../../src-shared/airfoil/flap.ts';
import type { Subject } from '../../src-shared/campaign/events.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { sectionOf } from '../../src-shared/campaign/subject.ts';
import { UserError } from '../../src-shared/errors.ts';
import {
  type Check,
  COMPARED,
  type Finding,
  findingFor,
  type Pair,
  type Reading,
} from '../../src-shared/given-up/check.ts';
import { comparisonsIn, valuesNeeded } from '../../src-shared/given-up/criteria.ts';
import { type GivenUp, givenUpIn, maySolveUnasked } from '../../src-shared/given-up/given-up.ts';
import { type Probe, probesOf, trialOf } from '../../src-shared/given-up/probes.ts';
import type { OffDesignCase } from '../evaluation/xfoil/off-design.ts';
import { layersOf } from './layers.ts';
import type { CampaignLog } from './log.ts';
import type { Inspector, LoopContext } from './loop-context.ts';

type Solve = (offDesign: OffDesignCase) => Promise<Reading | null>;

/** Each is on a panelling of its own. The last only seconds what an earlier one has solved. */
function mostAttempts({ toStall }: Probe): number {
  return toStall ? 3 : 4;
}

/** One panelling may cut the baseline's stall short, which would hide a loss. */
function leastAttempts(subject: Subject, { toStall }: Probe): number {
  return toStall && subject === 'baseline' ? 2 : 1;
}

/** The finding with one more panelling's reading, if that gives any. */
async function attempted(
  state: CampaignState,
  subject: Subject,
  finding: Finding,
  attempt: number,
  solve: Solve,
): Promise<Finding> {
  const { condition, toStall, readings } = finding;
  const section = deflectFlap(sectionOf(state, subject).section, condition.flap);
  const reading = await solve({ section, flow: condition, toStall, attempt, earlier: readings });
  return reading ? { ...finding, readings: [...readings, reading] } : finding;
}

/** Solves both sections until it is plain that nothing is lost, or two panellings of each show the loss. */
async function probed(
  state: CampaignState,
  index: number,
  probe: Probe,
  solve: Solve,
): Promise<Pair<Finding>> {
  const subjects: Pair<Subject> = { baseline: 'baseline', best: index };
  const found = mapValues(
    subjects,
    (subject): Finding => ({ ...trialOf(state, subject, probe), readings: [] }),
  );
  for (let attempt = 0; attempt < mostAttempts(probe); attempt++) {
    const readings = mapValues(found, (finding) => finding.readings);
    const comparisons = comparisonsIn(state.problem, probe.anchor.point, found.best, readings);
    const open = comparisons.filter(
      ({ baseline, best }) => attempt < mostAttempts(probe) - 1 || (baseline.length > 0 && best.length > 0),
    );
    const lacking = COMPARED.filter(
      (each) =>
        attempt < leastAttempts(subjects[each], probe) ||
        open.some((comparison) => comparison[each].length < valuesNeeded(comparison)),
    );
    await Promise.all(
      lacking.map(async (each) => {
        found[each] = await attempted(state, subjects[each], found[each], attempt, solve);
      }),
    );
  }
  return found;
}

/** Solves the best and the baseline away from the brief. Null where there is nothing to check, or the state has it. */
export async function solveCheck(
  state: CampaignState,
  inspector: Inspector,
  signal: AbortSignal,
): Promise<Check | null> {
  const known = givenUpIn(state);
  if (!known || known.checked) return null;
  const solve: Solve = (offDesign) => inspector.offDesign(offDesign, signal);
  const found = await Promise.all(probesOf(state).map((probe) => probed(state, known.index, probe, solve)));
  const [baseline, best] = COMPARED.map((each) => found.map((pair) => pair[each]));
  return { index: known.index, baseline, best };
}

/** What the best gave up, with the check solved and logged if the log lacks it. */
export async function checkBest(
  log: CampaignLog,
  inspector: Inspector,
  signal: AbortSignal,
): Promise<GivenUp | null> {
  const check = await solveCheck(log.state, inspector, signal);
  // Meanwhile another check may have ended, or a better design have come.
  if (check?.index === log.state.best && !givenUpIn(log.state)?.checked)
    log.append({ type: 'best-checked', check });
  return givenUpIn(log.state);
}

function unaskedInspector({ log: { state }, inspector }: LoopContext): Inspector | undefined {
  return state.problem.shape.baseline && maySolveUnasked(state) ? inspector?.() : undefined;
}

/** A result stands without its check, so neither a stop nor a broken XFOIL pauses a campaign that has one. */
async function ifPossible(work: Promise<unknown>, signal: AbortSignal): Promise<void> {
  try {
    await work;
  } catch (error) {
    if (!signal.aborted && !(error instanceof UserError)) throw error;
  }
}

async function solveBaselinesHalf(state: CampaignState, solve: Solve): Promise<void> {
  for (const probe of probesOf(state)) {
    const trial = trialOf(state, 'baseline', probe);
    if (findingFor(state.check?.baseline ?? [], trial)) continue;
    let finding: Finding = { ...trial, readings: [] };
    for (let attempt = 0; attempt < leastAttempts('baseline', probe); attempt++)
      finding = await attempted(state, 'baseline', finding, attempt, solve);
  }
}

/**
 * Solves the baseline's half of the check beside the loop, one process at a time, so that the check
 * finds it in XFOIL's cache. It logs nothing, and leaves any fault for the check to meet.
 */
export function checkPreparation(context: LoopContext): { start(): void; stop(): Promise<void> } {
  const stopped = new AbortController();
  let ended: Promise<unknown> | undefined;
  const prepare = async (): Promise<void> => {
    const inspector = unaskedInspector(context);
    const signal = AbortSignal.any([context.signal, stopped.signal]);
    if (inspector) await solveBaselinesHalf(context.log.state, (each) => inspector.offDesign(each, signal));
  };
  return {
    start() {
      ended ??= Promise.allSettled([prepare()]);
    },
    async stop() {
      stopped.abort();
      await ended;
    },
  };
}

/** Leaves the log of a finished campaign with what the best gave up, and with its flow and the baseline's. */
export async function closingCheck(context: LoopContext): Promise<void> {
  const { log, signal } = context;
  const { best, baseline } = log.state;
  const inspector = unaskedInspector(context);
  if (!inspector || best === null || !baseline) return;
  const work = [
    checkBest(log, inspector, signal),
    ...[best, 'baseline' as const].map((subject) => layersOf(log, subject, inspector, signal)),
  ];
  await Promise.all(work.map((each) => ifPossible(each, signal)));
}
