import { extname } from 'node:path';
import { dialog, session } from 'electron';

/** Each file that the page saves gets the system's dialog, which Electron opens where the last one went. */
export function offerSaveDialogs(): void {
  session.defaultSession.on('will-download', (_event, item) => {
    const name = item.getFilename();
    const extension = extname(name).slice(1);
    item.setSaveDialogOptions({
      title: `Save ${name}`,
      filters: extension ? [{ name: `.${extension} files`, extensions: [extension] }] : [],
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    item.once('done', (_done, state) => {
      if (state === 'interrupted') {
        dialog.showErrorBox(`${name} was not saved`, 'Check that the folder can be written to and has room.');
      }
    });
  });
}
