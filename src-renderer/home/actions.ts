import type { CampaignSummary } from '../../src-shared/campaign/summary.ts';
import { safeFileName } from '../../src-shared/formats/file-name.ts';
import { api, campaignApi, unwrap } from '../api.ts';
import { download } from '../components/files.ts';
import { notifyDone, notifyFailure, notifyUndoable } from '../components/notify.tsx';
import { refreshLibrary } from '../queries.ts';

export type Named = Pick<CampaignSummary, 'campaign' | 'name'>;

export function exportCampaign({ campaign: id, name }: Named): Promise<void> {
  return unwrap(campaignApi.export.$get({ param: { id } })).then(
    (text) => download(safeFileName(name, 'foilwright'), text),
    (error) => notifyFailure('The campaign was not exported', error),
  );
}

export function restoreCampaign(id: string, onRestored = refreshLibrary): Promise<void> {
  return unwrap(campaignApi.restore.$post({ param: { id } })).then(onRestored, (error) =>
    notifyFailure('The campaign was not restored', error),
  );
}

export function deleteCampaign(
  { campaign: id, name }: Named,
  onMoved: (isBinned: boolean) => void = refreshLibrary,
): Promise<void> {
  return unwrap(campaignApi.$delete({ param: { id } })).then(
    () => {
      onMoved(true);
      notifyUndoable(`Moved to the bin: “${name}”`, () => restoreCampaign(id, () => onMoved(false)));
    },
    (error) => notifyFailure('The campaign was not deleted', error),
  );
}

/** One file at fault does not keep the others out. */
export async function importCampaigns(files: File[]): Promise<void> {
  for (const file of files) {
    await unwrap(api.import.$post({}, { init: { body: file } })).then(
      () => notifyDone(`Imported ${file.name}.`),
      (error) => notifyFailure(`${file.name} was not imported`, error),
    );
  }
}
