import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { printedAddress, runCli, startApp } from '../support/app.ts';
import { scratchFolder } from '../support/scratch.ts';
import { expectCampaignToRun } from './short-campaign.ts';

test('serve runs a campaign for a browser, which keeps its place across a restart', async () => {
  await using app = await startApp();
  const page = await app.openPage({ route: '/settings' });
  await expectCampaignToRun(page);
  await app.restart();
  expect(page.url()).toBe(`${app.address.origin}/#/settings`);
  expect(await page.evaluate(async () => (await fetch('/api/campaigns')).json())).toHaveLength(1);
});

test.runIf(process.platform === 'linux')(
  'with no display, the app says so, is served, and ends cleanly',
  async () => {
    const command = runCli([], { DISPLAY: undefined, WAYLAND_DISPLAY: undefined });
    const address = await printedAddress(command);
    expect((await fetch(address, { redirect: 'manual' })).status).toBe(302);
    command.kill('SIGINT');
    expect(await command).toMatchObject({
      exitCode: 0,
      stderr: expect.stringContaining('there is no display'),
    });
  },
);

test.runIf(process.platform === 'linux')(
  'serve opens the browser, and does not give it the key',
  async () => {
    const folder = scratchFolder();
    const seen = join(folder, 'environment');
    writeFileSync(join(folder, 'xdg-open'), `#!/bin/sh\nenv > "${seen}.part"; mv "${seen}.part" "${seen}"`, {
      mode: 0o755,
    });
    const command = runCli(['serve', '--port', '0', '--open'], {
      PATH: `${folder}:${process.env.PATH}`,
      DISPLAY: 'unused',
      ANTHROPIC_API_KEY: 'sk-secret',
    });
    onTestFinished(() => void command.kill());
    await expect.poll(() => existsSync(seen)).toBe(true);
    expect(readFileSync(seen, 'utf8')).toContain('DISPLAY=unused');
    expect(readFileSync(seen, 'utf8')).not.toContain('sk-secret');
  },
);

async function doctor(env: Record<string, string>) {
  const { stdout, exitCode } = await runCli(['doctor', '--json'], env);
  const checks: { part: string }[] = JSON.parse(stdout).checks;
  return { stdout, exitCode, ...Object.fromEntries(checks.map((check) => [check.part, check])) };
}

test('doctor passes a sound install, and never shows the key', async () => {
  const report = await doctor({ ANTHROPIC_API_KEY: 'sk-secret' });
  const sound = { status: 'ok' };
  expect(report).toMatchObject({
    exitCode: 0,
    Build: sound,
    Database: sound,
    XFOIL: sound,
    'Claude key': sound,
  });
  expect(report.stdout).not.toContain('sk-secret');
});

test('doctor names every fault with its cure, and leaves a damaged database alone', async () => {
  const home = scratchFolder();
  const damaged = 'not a database, though long enough to pass for a header '.repeat(100);
  writeFileSync(join(home, 'foilwright.db'), damaged);
  expect(await doctor({ FOILWRIGHT_HOME: home, FOILWRIGHT_XFOIL: join(home, 'absent') })).toMatchObject({
    exitCode: 1,
    Database: { status: 'fault', detail: expect.stringMatching(/damaged.*backup/) },
    XFOIL: { status: 'fault', detail: expect.stringMatching(/not found.*FOILWRIGHT_XFOIL/) },
  });
  expect(readFileSync(join(home, 'foilwright.db'), 'utf8')).toBe(damaged);
});
