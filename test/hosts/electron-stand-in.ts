import { EventEmitter } from 'node:events';
import { vi } from 'vitest';

const paths = new Map<string, string>();

/** Just enough of Electron to run the shell's own logic where the binary cannot be had. */
export const app = Object.assign(new EventEmitter(), {
  commandLine: { hasSwitch: vi.fn(() => false) },
  enableSandbox: vi.fn(),
  exit: vi.fn(),
  /** As on Windows when the user's folders are redirected to a drive that is gone. */
  getPath(name: string) {
    if (!paths.has(name)) throw new Error(`Failed to get '${name}' path`);
    return paths.get(name);
  },
  getVersion: () => '0',
  quit: vi.fn(),
  requestSingleInstanceLock: () => true,
  setAboutPanelOptions: vi.fn(),
  setPath: (name: string, path: string) => paths.set(name, path),
  whenReady: async () => {},
});

export class BrowserWindow {
  static readonly all: BrowserWindow[] = [];
  static getAllWindows = () => BrowserWindow.all;
  url = '';
  loadURL = async (url: string) => {
    this.url = url;
  };
  isMinimized = () => false;
  focus = vi.fn();

  constructor() {
    BrowserWindow.all.push(this);
  }
}

export const dialog = { showErrorBox: vi.fn() };
export const Menu = { buildFromTemplate: vi.fn(), setApplicationMenu: vi.fn() };
export const nativeTheme = {};
export const protocol = { registerSchemesAsPrivileged: vi.fn(), handle: vi.fn() };
export const screen = { getPrimaryDisplay: () => ({ workAreaSize: { width: 1920, height: 1080 } }) };
export const session = {
  defaultSession: { on: vi.fn(), setPermissionCheckHandler: vi.fn(), setPermissionRequestHandler: vi.fn() },
};
export const safeStorage = {
  getSelectedStorageBackend: vi.fn(() => 'gnome_libsecret'),
  encryptStringAsync: vi.fn(async (text: string) => Buffer.from(text).reverse()),
  decryptStringAsync: vi.fn(async (bytes: Buffer) => ({
    result: bytes.reverse().toString(),
    shouldReEncrypt: false,
  })),
};
