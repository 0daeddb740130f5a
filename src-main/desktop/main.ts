import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app, dialog } from 'electron';
import { messageOf } from '../../src-shared/errors.ts';
import { type Engine, openEngine } from '../api/engine.ts';
import { dataFolder } from '../paths.ts';
import { offerSaveDialogs } from './downloads.ts';
import { systemKeyStore } from './key-store.ts';
import { installMenu } from './menu.ts';
import { chooseExports, filesIn, onFileOpened, openFiles } from './opened-files.ts';
import { registerScheme, serveOverScheme } from './protocol.ts';
import { confinePages, denyPermissions, requireSandbox } from './security.ts';
import { adoptShellVariables, awaitingShell } from './shell-variables.ts';
import { showWindow } from './window.ts';

async function start(): Promise<void> {
  // Settled now, so that the shell's variables cannot move it later.
  const home = dataFolder();
  // The single-instance lock lives in this folder, so each data folder gets a window of its own.
  const profile = join(home, 'desktop');
  mkdirSync(profile, { recursive: true, mode: 0o700 });
  app.setPath('userData', profile);

  const files = filesIn(process.argv);
  if (!app.requestSingleInstanceLock({ files })) return app.quit();

  // Electron takes these only before it is ready.
  requireSandbox();
  registerScheme();
  confinePages();

  const shellAdopted = adoptShellVariables();
  const started = app.whenReady().then(() => openApp(home, shellAdopted));
  onFileOpened(async (opened) => openFiles(await started, opened));
  await openFiles(await started, files);
}

function openApp(home: string, shellAdopted: Promise<void>): Engine {
  const engine = openEngine({ home, keys: systemKeyStore(app.getPath('userData')) });
  serveOverScheme(awaitingShell(engine, shellAdopted));
  denyPermissions();
  offerSaveDialogs();
  installMenu({ home, importCampaigns: async () => openFiles(engine, await chooseExports()) });
  closeBeforeQuitting(() => engine.close());
  app.on('activate', () => showWindow());
  app.on('window-all-closed', () => {
    if (process.platform !== 'darwin') app.quit();
  });
  showWindow();
  return engine;
}

function closeBeforeQuitting(close: () => Promise<void>): void {
  app.once('will-quit', (event) => {
    event.preventDefault();
    void close().finally(() => app.exit());
  });
}

// Not awaited: Electron becomes ready only after this module has finished loading.
start().catch((error) => {
  console.error(messageOf(error));
  dialog.showErrorBox('Foilwright cannot start', messageOf(error));
  app.exit(1);
});
