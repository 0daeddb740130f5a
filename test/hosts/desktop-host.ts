import { afterAll, beforeAll, vi } from 'vitest';
import { removeFolder, temporaryFolder } from '../support/app.ts';
import { app, BrowserWindow, protocol } from './electron-stand-in.ts';

/** Runs the desktop app on the stand-in for Electron, for the length of a test file. */
export function desktopForFile(prepare: (home: string) => void) {
  const home = temporaryFolder();
  let handle: (request: Request) => Promise<Response>;
  beforeAll(async () => {
    vi.stubEnv('FOILWRIGHT_HOME', home);
    vi.stubEnv('ANTHROPIC_API_KEY', undefined);
    prepare(home);
    await import('../../src-main/desktop/main.ts');
    await vi.waitUntil(() => BrowserWindow.all.length > 0, 30_000);
    handle = protocol.handle.mock.calls[0][1];
  });
  afterAll(async () => {
    app.emit('will-quit', { preventDefault() {} });
    await vi.waitUntil(() => app.exit.mock.calls.length > 0, 30_000);
    removeFolder(home);
  });

  /** The page's `fetch`. As under Electron, the handler's request has no signal. */
  const send = (path, init?: RequestInit): Promise<Response> =>
    handle(new Request(`app://foilwright${path}`, { ...init, signal: null }));
  const request = (path: string, method = 'GET', body?: object) =>
    send(path, { method, headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) });
  return { home, send, request };
}
