import { BrowserWindow, nativeTheme, screen } from 'electron';
import { PALETTES } from '../../src-shared/palette.ts';
import { bundledPath } from '../paths.ts';
import { appOrigin } from './protocol.ts';

/** Brings up the one window, on a hash route if one is given. */
export function showWindow(route?: string): void {
  const [open] = BrowserWindow.getAllWindows();
  const window = open ?? createWindow();
  if (route || !open) {
    // A load rejects when a later one overtakes it, which is no fault.
    window.loadURL(`${appOrigin}/#${route ?? '/'}`).catch((error) => console.error(error.message));
  }
  if (window.isMinimized()) window.restore();
  window.focus();
}

function createWindow(): BrowserWindow {
  const room = screen.getPrimaryDisplay().workAreaSize;
  return new BrowserWindow({
    title: 'Foilwright',
    icon: bundledPath('resources', 'icons', 'icon.png'),
    width: Math.min(1440, room.width),
    height: Math.min(960, room.height),
    minWidth: 900,
    minHeight: 600,
    backgroundColor: PALETTES[nativeTheme.shouldUseDarkColors ? 'dark' : 'light'].page,
    // The spell checker would download its dictionaries.
    webPreferences: { sandbox: true, contextIsolation: true, nodeIntegration: false, spellcheck: false },
  });
}
