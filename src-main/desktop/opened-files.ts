import { openAsBlob } from 'node:fs';
import { basename, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { app, dialog } from 'electron';
import { messageOf, UserError } from '../../src-shared/errors.ts';
import { isJobFile } from '../../src-shared/xoptfoil2/read-job.ts';
import type { RequestHandler } from '../api/page.ts';
import { openProblem } from '../files/load-problem.ts';
import { appOrigin } from './protocol.ts';
import { showWindow } from './window.ts';

const extension = 'foilwright';

/** The exported campaigns and Xoptfoil2 jobs on a command line, which is how Windows and Linux open a file. */
export function filesIn(commandLine: string[]): string[] {
  return commandLine
    .slice(1)
    .filter((argument) => argument.toLowerCase().endsWith(`.${extension}`) || isJobFile(argument))
    .map((path) => (path.startsWith('file:') ? fileURLToPath(path) : resolve(path)));
}

/** Reports files opened from outside: by macOS, even before the app is ready, or by a second instance. */
export function onFileOpened(listener: (files: string[]) => void): void {
  app.on('open-file', (event, path) => {
    event.preventDefault();
    listener([path]);
  });
  app.on('second-instance', (_event, _argv, _folder, data) => listener((data as { files: string[] }).files));
}

export async function chooseExports(): Promise<string[]> {
  const { filePaths } = await dialog.showOpenDialog({
    title: 'Import a campaign',
    filters: [{ name: 'Foilwright campaigns', extensions: [extension] }],
    properties: ['openFile', 'multiSelections'],
  });
  return filePaths;
}

/** Brings the window forward, then shows each file: a campaign once imported, and a job in the form. */
export async function openFiles(engine: RequestHandler, files: string[]): Promise<void> {
  showWindow();
  for (const file of files) {
    try {
      if (isJobFile(file)) showWindow(`/new?opened=${encodeURIComponent(JSON.stringify(openProblem(file)))}`);
      else showWindow(`/campaigns/${encodeURIComponent(await importExport(engine, file))}`);
    } catch (error) {
      dialog.showErrorBox(
        `${basename(file)} was not ${isJobFile(file) ? 'opened' : 'imported'}`,
        messageOf(error),
      );
    }
  }
}

async function importExport(engine: RequestHandler, file: string): Promise<string> {
  const request = new Request(`${appOrigin}/api/import`, { method: 'POST', body: await openAsBlob(file) });
  const answer = (await (await engine.fetch(request)).json()) as { campaign: string } | { error: string };
  if ('error' in answer) throw new UserError(answer.error);
  return answer.campaign;
}
