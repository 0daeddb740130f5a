import { dirname, extname, join } from 'node:path';
import { app, dialog, session } from 'electron';

/** Each file that the page saves gets the system's dialog, opened where the last one went. */
export function offerSaveDialogs(): void {
  let folder = app.getPath('documents');
  session.defaultSession.on('will-download', (_event, item) => {
    const name = item.getFilename();
    const extension = extname(name).slice(1);
    item.setSaveDialogOptions({
      defaultPath: join(folder, name),
      filters: extension ? [{ name: `.${extension} files`, extensions: [extension] }] : [],
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    item.once('done', (_done, state) => {
      if (state === 'completed') folder = dirname(item.getSavePath());
      if (state === 'interrupted') {
        dialog.showErrorBox(`${name} was not saved`, 'Check that the folder can be written to and has room.');
      }
    });
  });
}
