import { accessSync, constants } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Pause } from '../../src-shared/campaign/events.ts';
import { needsClaude } from '../../src-shared/campaign/method.ts';
import { nearestOf } from '../../src-shared/campaign/nearest.ts';
import { plannedDesigns, restingStatus } from '../../src-shared/campaign/progress.ts';
import { describeWait } from '../../src-shared/campaign/wait.ts';
import { UserError } from '../../src-shared/errors.ts';
import { formatCost } from '../../src-shared/format.ts';
import { commandOf } from '../../src-shared/problem/evaluators.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import type { Services } from '../api/services.ts';
import { isSearchSpent } from '../campaign/spent.ts';
import { type Origin, requireReplaceable } from '../files/save-files.ts';
import { originOf, rememberInputs, saveCampaignFiles } from './campaign-files.ts';
import { leftForExpert } from './conclusions.ts';
import { confirm } from './confirm.ts';
import { interruption } from './interruption.ts';
import { whatToMeasure } from './measured.ts';
import { bestInWords, outcomeInWords, outcomeJson } from './outcome.ts';
import { type OutputOptions, print, remark } from './output.ts';
import { withProgress } from './progress-bar.ts';
import { sectionFile } from './section-file.ts';

const SPENT = 'Further designs are unlikely to gain under this brief.';

export interface DriveOptions extends OutputOptions {
  saveBest?: string;
  /** In seconds from launch. */
  timeLimit?: number;
  spendingCap?: number;
  allowCommand?: boolean;
}

/** Refuses before the run what would otherwise fail only after it. */
export function checkSavePath({ saveBest }: DriveOptions, origin?: Origin): void {
  if (saveBest === undefined) return;
  requireReplaceable({ path: saveBest }, origin);
  const folder = dirname(resolve(saveBest));
  try {
    accessSync(folder, constants.W_OK);
  } catch (cause) {
    throw new UserError(`Cannot write ${saveBest}: ${folder} is missing or read-only.`, 'invalid', { cause });
  }
}

/** Shows the program that a problem names, and goes on only with the user's consent. */
export async function requireConsent(problem: Problem, { allowCommand }: DriveOptions): Promise<void> {
  const command = commandOf(problem)?.command;
  if (!command || allowCommand) return;
  remark(`This problem runs a program for each design:\n  ${JSON.stringify(command)}`);
  if (await confirm('Allow it?')) return;
  throw new UserError('The program was not run. If you trust it, add --allow-command.');
}

/** Runs a campaign as far as it can go without an expert, and prints where it stands. */
export async function driveUnattended(
  services: Services,
  id: string,
  options: DriveOptions,
  moreJson: object = {},
): Promise<void> {
  const { library, driver } = services;
  const log = library.read(id);
  rememberInputs(library, id);
  checkSavePath(options, originOf(library, id));
  const { method } = log.state;
  const advice = needsClaude(method)
    ? `, with ${method.model ?? 'Claude'} up to ${formatCost(method.spendingCap)}`
    : '';
  remark(`Campaign ${id}: ${log.state.name}, strategy ${method.strategy}${advice}`);

  interruption().addEventListener('abort', () => void driver.stopAll());
  await withProgress(
    'designs',
    () => ({
      done: log.state.observations.length,
      total: plannedDesigns(log.state),
      detail: describeWait(log.state.wait, Date.now()) ?? bestInWords(log.state),
      notice: isSearchSpent(log) ? SPENT : undefined,
    }),
    async () => {
      await driver.resume(id, Number.POSITIVE_INFINITY);
      await driver.ended(id);
    },
  );
  const { fault } = driver.activity(id);
  if (fault) throw new UserError(`${fault}\nThen go on with: foilwright resume ${id}`, 'unavailable');

  const { state } = log;
  print(options, { ...outcomeJson(id, state), ...moreJson }, () =>
    [outcomeInWords(id, state), ...leftForExpert(id, state)].join('\n'),
  );
  const status = restingStatus(state);
  if (status === 'waiting') remark(whatToMeasure(id, state));
  const nearest = status === 'finished' && nearestOf(state);
  if (options.saveBest !== undefined && nearest) {
    saveCampaignFiles(library, id, [sectionFile(options.saveBest, state, nearest.index)]);
    throw new UserError(
      `No design meets every limit, so ${options.saveBest} holds the nearest, #${nearest.index + 1}.`,
    );
  }
  if (options.saveBest !== undefined) {
    // Only a campaign that has ended without a best has failed to give one.
    if (state.best === null && status !== 'finished')
      remark(`There is no best yet to save as ${options.saveBest}.`);
    else saveCampaignFiles(library, id, [sectionFile(options.saveBest, state, 'best')]);
  }
  if (!state.pause || status === 'finished') return;
  const paused = `${state.pause.message}\n${howToGoOn(id, state.pause)}`;
  if (state.pause.cause !== 'time-limit') throw new UserError(paused, 'unavailable');
  if (state.best === null) remark('No design that meets every limit was confirmed in that time.');
  remark(paused);
}

function howToGoOn(id: string, { cause }: Pause): string {
  const resume = `foilwright resume ${id}`;
  if (cause === 'baseline') return `Change the problem file, and go on with: ${resume} --problem FILE`;
  if (cause === 'exhausted')
    return 'Open the campaign in the app to change its region, or to start a new one from it.';
  if (cause === 'spending-cap') return `Go on with: ${resume} --spending-cap DOLLARS, or --advisor builtin`;
  return cause === 'advisor'
    ? `Try again with: ${resume}, or add --model ID, --start-model ID or --advisor builtin`
    : `Go on with: ${resume}`;
}
