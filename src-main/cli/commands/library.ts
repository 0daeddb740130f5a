import { omit } from 'es-toolkit';
import { nameSchema } from '../../../src-shared/campaign/events.ts';
import type { CampaignSummary } from '../../../src-shared/campaign/summary.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { formatObjective } from '../../../src-shared/format.ts';
import { forkCampaign } from '../../campaign/fork.ts';
import { exportCampaign, importCampaign, MAX_EXPORT_MEGABYTES } from '../../campaign/transfer.ts';
import { readTextFile } from '../../files/text-file.ts';
import { saveCampaignFiles } from '../campaign-files.ts';
import { type OutputOptions, print, table } from '../output.ts';
import { withServices } from '../with-services.ts';

function checkedName(name: string): string {
  const parsed = nameSchema.safeParse(name);
  if (!parsed.success) throw new UserError('A name has 1 to 200 characters.');
  return parsed.data;
}

const HEADER = ['campaign', 'name', 'status', 'designs', 'best'];

function cellsOf(summary: CampaignSummary & { keptUntil?: string }): string[] {
  const { campaign, name, status, evaluations, planned, best, objectiveSymbol, keptUntil } = summary;
  const score = best ? `${objectiveSymbol} ${formatObjective(best.objective)}` : '';
  const cells = [campaign, name, status, `${evaluations}/${planned}`, score];
  return keptUntil ? [...cells, keptUntil.split('T')[0]] : cells;
}

export function list(search = '', options: OutputOptions & { deleted?: boolean }): Promise<void> {
  return withServices(({ driver, library }) => {
    const all: CampaignSummary[] = options.deleted ? library.store.binned() : driver.list();
    const found = all.filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()));
    const withoutThumbnails = found.map((summary) => omit(summary, ['thumbnail']));
    print(options, withoutThumbnails, () => {
      if (found.length > 0)
        return table(options.deleted ? [...HEADER, 'kept until'] : HEADER, found.map(cellsOf));
      if (all.length > 0) return `No campaign's name holds "${search}".`;
      return options.deleted ? 'The bin is empty.' : 'No campaigns yet. Try: foilwright run paper-benchmark';
    });
  });
}

export function fork(
  reference: string,
  options: OutputOptions & { at: number; name?: string },
): Promise<void> {
  return withServices(({ library }) => {
    const parent = library.find(reference);
    const { rounds } = library.read(parent).state;
    const review = rounds[options.at - 1]?.review;
    const last = rounds.findLast((round) => round.review)?.iteration;
    if (!last)
      throw new UserError('The campaign has not got past its starts, so it has no review to open again.');
    if (!review) throw new UserError(`--at takes an iteration from 1 to ${last}, not ${options.at}.`);
    const campaign = forkCampaign(
      library,
      parent,
      review.seq,
      options.name ? checkedName(options.name) : undefined,
    );
    print(
      options,
      { campaign },
      () => `Forked as ${campaign}. Steer it in the app, or: foilwright resume ${campaign}`,
    );
  });
}

export function rename(reference: string, name: string, options: OutputOptions): Promise<void> {
  return withServices(async ({ library }) => {
    const campaign = library.find(reference);
    await library.change(campaign, (log) => log.append({ type: 'renamed', name: checkedName(name) }));
    print(options, { campaign }, () => `Renamed ${campaign}.`);
  });
}

export function remove(reference: string, options: OutputOptions): Promise<void> {
  return withServices(async ({ library, driver }) => {
    const campaign = library.find(reference);
    await driver.stop(campaign);
    library.store.moveToTrash(campaign);
    print(options, { campaign }, () => `Moved to the bin. To undo: foilwright restore ${campaign}`);
  });
}

export function restore(reference: string, options: OutputOptions): Promise<void> {
  return withServices(({ library }) => {
    const campaign = library.findDeleted(reference);
    library.store.restore(campaign);
    print(options, { campaign }, () => `Restored ${campaign}.`);
  });
}

export function exportToFile(reference: string, options: OutputOptions & { out: string }): Promise<void> {
  return withServices(({ library }) => {
    const campaign = library.find(reference);
    saveCampaignFiles(library, campaign, [{ path: options.out, text: exportCampaign(library, campaign) }]);
    print(options, { campaign, file: options.out }, () => `Wrote ${options.out}.`);
  });
}

export function importFromFile(path: string, options: OutputOptions): Promise<void> {
  return withServices(({ library, settings }) => {
    const text = readTextFile(path, MAX_EXPORT_MEGABYTES);
    const campaign = importCampaign(library, text, settings.read().spendingCap);
    print(options, { campaign }, () => `Imported as ${campaign}.`);
  });
}
