import { setMaxListeners } from 'node:events';
import { accessSync, constants, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { attemptAsync } from 'es-toolkit';
import { messageOf, UserError } from '../../../src-shared/errors.ts';
import { formatCost, formatCount, formatFixed } from '../../../src-shared/format.ts';
import { caveatsOf, describeScore } from '../../../src-shared/report/study/report.ts';
import { formatP, formatRuns, formatScore } from '../../../src-shared/report/study/tables.ts';
import type { StudyResults } from '../../../src-shared/study/results.ts';
import { advisorName, type Study } from '../../../src-shared/study/study.ts';
import type { Services } from '../../api/services.ts';
import { defaultModel, runnablePart, sittingOf } from '../../api/study-sitting.ts';
import { writeTextFile } from '../../files/text-file.ts';
import { OUTPUT_NAMES, StudyFolder } from '../../study/folder.ts';
import { type Plan, planOf, progressOf } from '../../study/plan.ts';
import { readStudy } from '../../study/read-study.ts';
import { runRemaining, type Sitting } from '../../study/schedule.ts';
import { studySource } from '../../study/source.ts';
import { confirm } from '../confirm.ts';
import { requireConsent } from '../drive.ts';
import { interruption } from '../interruption.ts';
import { type OutputOptions, print, remark, table } from '../output.ts';
import { progressBar } from '../progress-bar.ts';
import { withServices } from '../with-services.ts';

interface StudyOptions extends OutputOptions {
  out: string;
  yes?: boolean;
  estimate?: boolean;
  withoutClaude?: boolean;
  allowCommand?: boolean;
  spendingCap?: number;
  model?: string;
  repeats?: number;
  threads?: number;
}

const PROGRESS_MILLISECONDS = 500;

function planInWords({ arms, calls, cost }: Plan): string {
  const rows = arms.map((arm) => [
    arm.name,
    `${arm.finished}/${arm.runs}`,
    arm.models.join(', '),
    `${arm.calls}`,
    arm.cost.toFixed(2),
  ]);
  const lines = table(['Method', 'Runs done', 'Model', 'Calls left', 'Cost left ($)'], rows);
  return `${lines}\nEstimate for what is left: ${formatCount(calls, 'call')} to Claude, ${formatCost(cost)}.`;
}

function resultsInWords(results: StudyResults): string {
  const { arms, comparisons } = results;
  const scores = arms.map((arm) => [
    arm.name,
    formatRuns(arm),
    formatScore(arm.scores?.start),
    formatScore(arm.scores?.final),
    advisorName(arm.method),
    arm.models.join(', '),
  ]);
  const tests = comparisons.map(({ first, second, difference, wilcoxonAdjusted, leveneAdjusted }) => [
    first,
    second,
    formatFixed(difference, 1),
    formatP(wilcoxonAdjusted),
    formatP(leveneAdjusted),
  ]);
  return [
    table(['Method', 'Runs', 'Start S*', 'Final S*', 'Advisor', 'Model'], scores),
    ...(tests.length > 0
      ? [table(['Method', 'Against', 'ΔS*', 'Wilcoxon p (BH)', 'Levene p (BH)'], tests)]
      : []),
    describeScore(results),
    ...arms.flatMap(caveatsOf),
  ].join('\n\n');
}

/** The most that this sitting may spend, once the user has agreed to it. */
async function agreedCap(plan: Plan, { yes, spendingCap = plan.spendingCap }: StudyOptions): Promise<number> {
  if (plan.calls === 0) return 0;
  remark(planInWords(plan));
  if (yes) remark(`Spending up to ${formatCost(spendingCap)}.`);
  if (yes || (await confirm(`Spend up to ${formatCost(spendingCap)}?`))) return spendingCap;
  throw new UserError(
    `Nothing was spent. To spend up to ${formatCost(spendingCap)}, add --yes; --spending-cap sets another sum.`,
  );
}

async function runWithProgress(sitting: Sitting): Promise<void> {
  const { store, study, connect } = sitting;
  const before = progressOf(store, study);
  const bar = progressBar('runs', before.finished, before.runs);
  const timer = setInterval(() => {
    const { finished, failed, runs } = progressOf(store, study);
    bar.update(
      finished,
      runs,
      connect ? `${formatCost(store.account().spent)} spent, model failed in ${failed}` : '',
    );
  }, PROGRESS_MILLISECONDS);
  try {
    await runRemaining(sitting);
  } finally {
    clearInterval(timer);
    bar.stop();
  }
}

async function sit(
  services: Services,
  folder: StudyFolder,
  whole: Study,
  options: StudyOptions,
): Promise<void> {
  const { store } = folder;
  const part = await runnablePart(services, folder, whole, {
    skipClaude: options.withoutClaude ?? false,
    howToSkip: 'Add --without-claude to run only the others.',
  });
  await requireConsent(whole.problem, options);
  const spendingCap = await agreedCap(planOf(store, part), options);
  const signal = interruption();
  setMaxListeners(0, signal);
  const sitting = sittingOf(services, folder, part, { spendingCap, signal, threads: options.threads });
  const earlier = store.study()?.name ?? whole.name;
  if (earlier !== whole.name) {
    remark(
      `This replaces the report of "${earlier}". Its runs are kept, so its own command brings that back at once.`,
    );
  }
  store.saveStudy(whole);
  const [fault] = await attemptAsync(() => runWithProgress(sitting));

  const { results, output } = folder.findings(whole);
  const files = OUTPUT_NAMES.map((name) => join(folder.path, name));
  for (const [place, name] of OUTPUT_NAMES.entries()) writeTextFile(files[place], output(name));
  const { name, range, arms: methods, comparisons } = results;
  const summary = {
    name,
    ...progressOf(store, whole),
    spent: store.account().spent,
    range,
    methods,
    comparisons,
    files,
  };
  print(
    options,
    summary,
    () => `${resultsInWords(results)}\n\nReport: ${files[0]}, with CSV files beside it.`,
  );

  const { runs, finished, failed } = progressOf(store, part);
  if (finished === runs) return;
  const cause = fault
    ? messageOf(fault)
    : signal.aborted
      ? 'Stopped.'
      : `The model failed in ${formatCount(failed, 'run')}.`;
  throw new UserError(
    `${cause}\n${finished} of ${runs} runs are saved. The same command goes on from there.`,
    'unavailable',
  );
}

function openFolder(path: string): StudyFolder {
  try {
    mkdirSync(path, { recursive: true });
    accessSync(path, constants.W_OK);
  } catch (cause) {
    throw new UserError(
      `Cannot write in ${path}: it is read-only, or not a folder. Give --out another.`,
      'invalid',
      { cause },
    );
  }
  return new StudyFolder(path);
}

export function study(pathOrName: string, options: StudyOptions): Promise<void> {
  for (const name of ['repeats', 'threads', 'spendingCap'] as const) {
    if (Number(options[name]) <= 0) throw new UserError(`--${name.replace('Cap', '-cap')} must be above 0.`);
  }
  return withServices(async (services) => {
    const whole = readStudy(studySource(pathOrName), {
      model: options.model ?? defaultModel(services),
      repeats: options.repeats,
    });
    const folder = openFolder(options.out);
    try {
      if (options.estimate) {
        const plan = planOf(folder.store, whole);
        return print(options, plan, () => planInWords(plan));
      }
      const release = folder.claim();
      await sit(services, folder, whole, options).finally(release);
    } finally {
      folder.close();
    }
  });
}
