import { EventEmitter } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { systemKeyStore } from '../../src-main/desktop/key-store.ts';
import { requireSandbox } from '../../src-main/desktop/security.ts';
import { stoppableFetch } from '../../src-shared/stoppable-fetch.ts';
import { lookedUp } from '../support/engine.ts';
import { scratchFolder } from '../support/scratch.ts';
import { JOB, SEED_FILE } from '../support/xoptfoil2-job.ts';
import { desktopForFile } from './desktop-host.ts';
import { app, BrowserWindow, dialog, safeStorage } from './electron-stand-in.ts';

vi.mock('electron', () => import('./electron-stand-in.ts'));

const { home, send, request } = desktopForFile(() => vi.stubEnv('TERM', 'xterm'));

test('the scheme serves the page under its content policy', async () => {
  const page = await request('/');
  expect(await page.text()).toContain('<script type="module"');
  expect(page.headers.get('Content-Security-Policy')).toContain("script-src 'self';");
});

test('a file opened from outside is imported and shown in the one window, or refused with the reason', async () => {
  const { campaign } = await (await request('/api/campaigns', 'POST', { problem: lookedUp() })).json();
  const [good, bad] = ['good', 'bad'].map((name) => join(home, `${name}.foilwright`));
  writeFileSync(good, await (await request(`/api/campaigns/${campaign}/export`)).text());
  writeFileSync(bad, 'a shopping list');
  app.emit('second-instance', {}, [], '', { files: [bad, good] });

  await expect.poll(() => BrowserWindow.all[0].url).toMatch(/^app:\/\/foilwright\/#\/campaigns\/.+/);
  expect((await request(`/api${new URL(BrowserWindow.all[0].url).hash.slice(1)}`)).status).toBe(200);
  expect(BrowserWindow.all).toHaveLength(1);
  expect(dialog.showErrorBox.mock.calls).toEqual([['bad.foilwright was not imported', expect.any(String)]]);
});

test('an Xoptfoil2 job opened from outside goes to the form, with its seed', async () => {
  writeFileSync(join(home, 'racer.xo2'), JOB);
  writeFileSync(join(home, 'seed.dat'), SEED_FILE);
  app.emit('second-instance', {}, [], '', { files: [join(home, 'racer.xo2')] });

  await expect.poll(() => BrowserWindow.all[0].url).toContain('#/new?opened=');
  const opened = new URLSearchParams(BrowserWindow.all[0].url.split('?')[1]).get('opened');
  expect(JSON.parse(String(opened))).toMatchObject({
    problem: { name: 'racer', shape: { baseline: { name: 'Seed' } } },
    notHonoured: [{ line: 8 }],
  });
});

test('the page can stop the solves behind a request', async () => {
  const problem = { ...lookedUp({ initial: 1, iterations: 0 }), name: 'To stop' };
  const { campaign } = await (await request('/api/campaigns', 'POST', { problem })).json();
  const polars = `/api/campaigns/${campaign}/polars/0`;
  await expect.poll(async () => (await request(polars)).status).toBe(200);

  const stop = new AbortController();
  const solving = stoppableFetch(send)(polars, { method: 'POST', signal: stop.signal });
  stop.abort();
  expect(await (await solving).json()).toEqual({ error: 'Stopped.' });
  expect(await (await request(polars)).json()).toEqual({ polars: null });
});

test('the system’s store is left alone until there is a key, which reaches the disk only through it', async () => {
  const profile = join(home, 'desktop');
  expect(await systemKeyStore(profile).read()).toBeNull();
  await request('/api/settings');
  expect(safeStorage.encryptStringAsync).not.toHaveBeenCalled();
  expect(safeStorage.decryptStringAsync).not.toHaveBeenCalled();

  await systemKeyStore(profile).write('sk-secret');
  expect(readFileSync(join(profile, 'api-key.encrypted'), 'utf8')).not.toContain('sk-secret');
  expect(await systemKeyStore(profile).read()).toBe('sk-secret');
  await request('/api/key', 'DELETE');
  expect(await systemKeyStore(profile).read()).toBeNull();
});

test('a locked store is asked once, and the key is kept for when it opens', async () => {
  const folder = scratchFolder();
  await systemKeyStore(folder).write('sk-secret');
  safeStorage.decryptStringAsync.mockRejectedValueOnce(new Error('The user declined.'));
  const locked = systemKeyStore(folder);
  expect([await locked.read(), await locked.read()]).toEqual([null, null]);
  expect(await systemKeyStore(folder).read()).toBe('sk-secret');
});

test.runIf(process.platform === 'linux').each([
  ['is absent', () => safeStorage.getSelectedStorageBackend.mockReturnValueOnce('basic_text')],
  ['protects nothing', () => safeStorage.encryptStringAsync.mockResolvedValueOnce(Buffer.from('v10 known'))],
  ['fails', () => safeStorage.encryptStringAsync.mockRejectedValueOnce(new Error('Not available.'))],
])('where the store %s, a new key stays in memory and the old one goes', async (_how, spoil) => {
  const folder = scratchFolder();
  await systemKeyStore(folder).write('sk-old');
  spoil();
  const keys = systemKeyStore(folder);
  await keys.write('sk-new');
  expect([await keys.read(), keys.persistent]).toEqual(['sk-new', false]);
  expect(existsSync(join(folder, 'api-key.encrypted'))).toBe(false);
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
