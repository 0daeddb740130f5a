import { accessSync, constants, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { attemptAsync, isEqual } from 'es-toolkit';
import { type AdvisorChange, advisorChangeSchema } from '../../../src-shared/campaign/method.ts';
import { describeWait } from '../../../src-shared/campaign/wait.ts';
import { messageOf, UserError } from '../../../src-shared/errors.ts';
import type { Column } from '../../../src-shared/figure/table.ts';
import { formatCost, formatCount } from '../../../src-shared/format.ts';
import { parseInput } from '../../../src-shared/formats/issues.ts';
import type { Problem } from '../../../src-shared/problem/schema.ts';
import { caveatsOf, describeScore } from '../../../src-shared/report/study/report.ts';
import { COMPARISON_COLUMNS, SCORE_COLUMNS } from '../../../src-shared/report/study/tables.ts';
import type { StudyResults } from '../../../src-shared/study/results.ts';
import type { Study } from '../../../src-shared/study/study.ts';
import type { Services } from '../../api/services.ts';
import { defaultModel, type Execution, executionOf, runnablePart } from '../../api/study-execution.ts';
import { saveFiles } from '../../files/save-files.ts';
import { begunProblem, continued, saveChanged, withChange } from '../../study/change.ts';
import { OUTPUT_NAMES, StudyFolder } from '../../study/folder.ts';
import { type Plan, planOf, progressOf, withoutClaude } from '../../study/plan.ts';
import { readStudy } from '../../study/read-study.ts';
import { runRemaining } from '../../study/schedule.ts';
import { studySource } from '../../study/source.ts';
import type { StudyStore } from '../../study/store.ts';
import { confirm } from '../confirm.ts';
import { requireConsent } from '../drive.ts';
import { interruption } from '../interruption.ts';
import { type OutputOptions, print, remark, table } from '../output.ts';
import { withProgress } from '../progress-bar.ts';
import { withServices } from '../with-services.ts';

interface StudyOptions extends OutputOptions, AdvisorChange {
  out: string;
  yes?: boolean;
  estimate?: boolean;
  withoutClaude?: boolean;
  allowCommand?: boolean;
  spendingCap?: number;
  method?: string[];
  repeats?: number;
  threads?: number;
}

function planInWords({ arms, calls, cost }: Plan): string {
  const rows = arms.map((arm) => [
    arm.name,
    `${arm.finished}/${arm.runs}`,
    arm.models.join(', '),
    arm.spent.toFixed(2),
    `${arm.calls}`,
    arm.cost.toFixed(2),
  ]);
  const lines = table(['Method', 'Runs done', 'Model', 'Spent ($)', 'Calls left', 'Cost left ($)'], rows);
  return `${lines}\nEstimate for what is left: ${formatCount(calls, 'call')} to Claude, ${formatCost(cost)}.`;
}

function inColumns<Row>(rows: Row[], columns: Column<Row>[]): string {
  return table(
    columns.map(({ title }) => title),
    rows.map((row) => columns.map(({ cell }) => cell(row))),
  );
}

function resultsInWords(results: StudyResults): string {
  const { arms, comparisons } = results;
  return [
    inColumns(arms, [
      ...SCORE_COLUMNS,
      { title: 'Advisor', cell: ({ advisors }) => advisors.join(', ') },
      { title: 'Model', cell: ({ models }) => models.join(', ') },
    ]),
    ...(comparisons.length > 0 ? [inColumns(comparisons, COMPARISON_COLUMNS)] : []),
    describeScore(results),
    ...arms.flatMap(caveatsOf),
  ].join('\n\n');
}

/** The most that this execution may spend, once the user has agreed to it. */
async function agreedCap(plan: Plan, { yes, spendingCap = plan.spendingCap }: StudyOptions): Promise<number> {
  if (plan.calls === 0) return 0;
  remark(planInWords(plan));
  if (yes) remark(`Spending up to ${formatCost(spendingCap)}.`);
  if (yes || (await confirm(`Spend up to ${formatCost(spendingCap)}?`))) return spendingCap;
  throw new UserError(
    `Nothing was spent. To spend up to ${formatCost(spendingCap)}, add --yes; --spending-cap sets another sum.`,
  );
}

function runWithProgress(execution: Execution): Promise<void> {
  const { folder, study, cap } = execution;
  const { store } = folder;
  return withProgress(
    'runs',
    () => {
      const { finished, failed, runs } = progressOf(store, study);
      const account =
        cap.dollars > 0 ? `${formatCost(store.account().spent)} spent, model failed in ${failed}` : '';
      return { done: finished, total: runs, detail: describeWait(execution.wait, Date.now()) ?? account };
    },
    () => runRemaining(execution),
  );
}

/** Says what a change of advisor or model keeps, and which methods it does not reach. */
function remarkOnChange(
  store: StudyStore,
  before: Study,
  after: Study,
  { model, startModel, method }: StudyOptions,
): void {
  for (const [place, arm] of after.arms.entries()) {
    if (!isEqual(arm.method, before.arms[place].method) && store.hasWork(before.arms[place])) {
      remark(`${arm.name} changes from here on. It keeps its runs, and the report says what ran them.`);
    }
    if ((model || startModel) && !method && arm.ownModels?.startModel) {
      remark(`${arm.name} names its own model, which stays. To change that, name the method with --method.`);
    }
  }
}

async function execute(
  services: Services,
  folder: StudyFolder,
  before: Study,
  after: Study,
  options: StudyOptions,
): Promise<void> {
  const { store } = folder;
  const skipClaude = options.withoutClaude ?? false;
  const agreed = await runnablePart(services, folder, after, {
    skipClaude,
    howToSkip: 'Add --without-claude to run only the others.',
  });
  await requireConsent(after.problem, options);
  const spendingCap = await agreedCap(planOf(store, agreed), options);
  const earlier = store.study()?.name ?? after.name;
  if (earlier !== after.name) {
    remark(
      `This replaces the report of "${earlier}". Its runs are kept, so its own command brings that back at once.`,
    );
  }
  const whole = saveChanged(store, before, after);
  const part = skipClaude ? withoutClaude(whole) : whole;
  const signal = interruption();
  const execution = executionOf(
    services,
    { study: part, folder, signal, threads: options.threads },
    spendingCap,
  );
  const [fault] = await attemptAsync(() => runWithProgress(execution));

  const { results, output } = folder.findings(whole);
  const files = OUTPUT_NAMES.map((name) => join(folder.path, name));
  saveFiles(OUTPUT_NAMES.map((name, place) => ({ path: files[place], text: output(name) })));
  const { name, range, arms: methods, comparisons, versions, priorVersions } = results;
  if (versions.length > 1 || priorVersions.length > 1)
    remark(
      'Some runs are from another version of Foilwright or its prior. To run them all anew, give --out another.',
    );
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
  const orChange = failed > 0 ? ' Add --model, --start-model or --advisor to change what runs the rest.' : '';
  throw new UserError(
    `${cause}\n${finished} of ${runs} runs are saved. The same command goes on from there.${orChange}`,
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
  const { advisor, model, startModel, method: methods, repeats } = options;
  const change = parseInput(advisorChangeSchema, { advisor, model, startModel });
  if (methods && !(advisor || model || startModel)) {
    throw new UserError('--method names the methods to change. Add --model, --start-model or --advisor.');
  }
  return withServices(async (services) => {
    const usual = defaultModel(services);
    const read = (begun?: Problem): Study =>
      readStudy(studySource(pathOrName), { model: usual, repeats, begun });
    const stated = read();
    const folder = openFolder(options.out);
    try {
      const begun = begunProblem(folder.store);
      const before = continued(folder.store, begun && !isEqual(begun, stated.problem) ? read(begun) : stated);
      if (!isEqual(before.problem, stated.problem)) {
        remark(
          "This folder goes on with the example or defaults that it began with. For today's, give --out another.",
        );
      }
      const after = withChange(folder.store, before, { ...change, methods }, usual);
      remarkOnChange(folder.store, before, after, options);
      if (options.estimate) {
        const plan = planOf(folder.store, after);
        return print(options, plan, () => planInWords(plan));
      }
      await folder.claimed(() => execute(services, folder, before, after, options));
    } finally {
      folder.close();
    }
  });
}
