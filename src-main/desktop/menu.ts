import { app, Menu, type MenuItemConstructorOptions, shell } from 'electron';
import { showWindow } from './window.ts';

const separator: MenuItemConstructorOptions = { type: 'separator' };

function screenItem(label: string, accelerator: string, route: string): MenuItemConstructorOptions {
  return { label, accelerator, click: () => showWindow(route) };
}

export function installMenu({ home, importCampaigns }: { home: string; importCampaigns: () => void }): void {
  const isMac = process.platform === 'darwin';
  const template: MenuItemConstructorOptions[] = [
    {
      label: '&File',
      submenu: [
        screenItem('New Campaign', 'CmdOrCtrl+N', '/new'),
        { label: 'Import Campaign…', accelerator: 'CmdOrCtrl+O', click: importCampaigns },
        separator,
        screenItem('Settings', 'CmdOrCtrl+,', '/settings'),
        separator,
        { role: isMac ? 'close' : 'quit' },
      ],
    },
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        screenItem('Campaigns', 'CmdOrCtrl+1', '/'),
        screenItem('Studies', 'CmdOrCtrl+2', '/studies'),
        separator,
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { role: 'togglefullscreen' },
        separator,
        { role: 'reload' },
        { role: 'toggleDevTools', visible: !app.isPackaged, enabled: !app.isPackaged },
      ],
    },
    { role: 'windowMenu' },
    {
      role: 'help',
      submenu: [{ label: 'Open the Data Folder', click: () => shell.openPath(home) }, { role: 'about' }],
    },
  ];
  app.setAboutPanelOptions({ applicationName: app.name, applicationVersion: app.getVersion() });
  Menu.setApplicationMenu(Menu.buildFromTemplate(isMac ? [{ role: 'appMenu' }, ...template] : template));
}
