import { EventEmitter } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { systemKeyStore } from '../../src-main/desktop/key-store.ts';
import { requireSandbox } from '../../src-main/desktop/security.ts';
import { removeFolder, temporaryFolder } from '../support/app.ts';
import { app, BrowserWindow, dialog, protocol, safeStorage } from './electron-stand-in.ts';
import { shortProblem } from './short-campaign.ts';

vi.mock('electron', () => import('./electron-stand-in.ts'));

const home = temporaryFolder();
let handle: (request: Request) => Promise<Response>;
beforeAll(async () => {
  vi.stubEnv('FOILWRIGHT_HOME', home);
  await import('../../src-main/desktop/main.ts');
  await vi.waitUntil(() => BrowserWindow.all.length > 0, 30_000);
  handle = protocol.handle.mock.calls[0][1];
});
afterAll(async () => {
  app.emit('will-quit', { preventDefault() {} });
  await vi.waitUntil(() => app.exit.mock.calls.length > 0, 30_000);
  removeFolder(home);
});

function request(path: string, method = 'GET', body?: object) {
  const headers = { 'Content-Type': 'application/json' };
  return handle(new Request(`app://foilwright${path}`, { method, headers, body: JSON.stringify(body) }));
}

test('the scheme serves the page under its content policy', async () => {
  const page = await request('/');
  expect(await page.text()).toContain('<script type="module"');
  expect(page.headers.get('Content-Security-Policy')).toContain("script-src 'self';");
});

test('a file opened from outside is imported and shown in the one window, or refused with the reason', async () => {
  const { campaign } = await (await request('/api/campaigns', 'POST', { problem: shortProblem })).json();
  const [good, bad] = ['good', 'bad'].map((name) => join(home, `${name}.foilwright`));
  writeFileSync(good, await (await request(`/api/campaigns/${campaign}/export`)).text());
  writeFileSync(bad, 'a shopping list');
  app.emit('second-instance', {}, [], '', { files: [bad, good] });

  await expect.poll(() => BrowserWindow.all[0].url).toMatch(/^app:\/\/foilwright\/#\/campaigns\/.+/);
  expect((await request(`/api${new URL(BrowserWindow.all[0].url).hash.slice(1)}`)).status).toBe(200);
  expect(BrowserWindow.all).toHaveLength(1);
  expect(dialog.showErrorBox.mock.calls).toEqual([['bad.foilwright was not imported', expect.any(String)]]);
});

test('a key reaches the disk only through the system’s store', async () => {
  await request('/api/key', 'PUT', { key: 'sk-secret' });
  const profile = join(home, 'desktop');
  expect(readFileSync(join(profile, 'api-key.encrypted'), 'utf8')).not.toContain('sk-secret');
  const keys = await systemKeyStore(profile);
  expect(await keys?.read()).toBe('sk-secret');
  await request('/api/key', 'DELETE');
  expect(await keys?.read()).toBeNull();
});

test.runIf(process.platform === 'linux')('a store that protects nothing is not used', async () => {
  safeStorage.getSelectedStorageBackend.mockReturnValueOnce('basic_text');
  expect(await systemKeyStore(home)).toBeUndefined();
  vi.spyOn(safeStorage, 'encryptStringAsync').mockResolvedValueOnce(Buffer.from('v10 fixed password'));
  expect(await systemKeyStore(home)).toBeUndefined();
});

test('a page may reload, but not navigate away or open a window', () => {
  const url = 'app://foilwright/#/';
  const contents = Object.assign(new EventEmitter(), { getURL: () => url, setWindowOpenHandler: vi.fn() });
  app.emit('web-contents-created', {}, contents);
  const isBlocked = (url: string) => {
    const event = { url, isMainFrame: true, preventDefault: vi.fn() };
    contents.emit('will-frame-navigate', event);
    return event.preventDefault.mock.calls.length > 0;
  };
  expect([url, 'https://other.example/', 'file:///dropped.html'].map(isBlocked)).toEqual([false, true, true]);
  expect(contents.setWindowOpenHandler.mock.calls[0][0]()).toEqual({ action: 'deny' });
});

test('it refuses to run with the sandbox off', () => {
  app.commandLine.hasSwitch.mockReturnValueOnce(true);
  expect(requireSandbox).toThrow("does not run without Electron's sandbox");
});
