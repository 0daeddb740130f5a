import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import which from 'which';
import { desktopForFile } from './desktop-host.ts';

vi.mock('electron', () => import('./electron-stand-in.ts'));

const PROFILE = `
until [ -e "$HOME/go" ]; do sleep 0.05; done
echo 'Welcome back'
export PATH="$HOME/tools:$PATH" ANTHROPIC_API_KEY=made-up=key FOILWRIGHT_HOME="$HOME/elsewhere"
unset ANTHROPIC_BASE_URL
`;

describe.runIf(/\/(ba|z)?sh$/.test(userInfo().shell ?? ''))('started from Finder or a launcher', () => {
  const { home, request } = desktopForFile((home) => {
    mkdirSync(join(home, 'tools'));
    symlinkSync(process.env.FOILWRIGHT_XFOIL || which.sync('xfoil'), join(home, 'tools', 'xfoil'));
    for (const name of ['.profile', '.zprofile']) writeFileSync(join(home, name), PROFILE);
    for (const name of ['TERM', 'ZDOTDIR', 'FOILWRIGHT_XFOIL']) vi.stubEnv(name, undefined);
    vi.stubEnv('HOME', home);
    vi.stubEnv('ANTHROPIC_BASE_URL', 'http://127.0.0.1:9');
  });

  test('the window and the campaigns do not wait for the shell, and then its PATH and key count', async () => {
    const answers = ['/api/xfoil', '/api/settings'].map(async (path) => (await request(path)).json());
    expect((await request('/')).ok).toBe(true);
    expect(await (await request('/api/campaigns')).json()).toEqual([]);
    expect(process.env.ANTHROPIC_API_KEY).toBeUndefined();

    writeFileSync(join(home, 'go'), '');
    expect(await Promise.all(answers)).toMatchObject([
      { ok: true, path: join(home, 'tools', 'xfoil') },
      { keySource: 'environment', dataFolder: home },
    ]);
    expect(process.env.ANTHROPIC_API_KEY).toBe('made-up=key');
    expect(process.env.ANTHROPIC_BASE_URL).toBeUndefined();
    expect(existsSync(join(home, 'elsewhere'))).toBe(false);
  });
});
