import { uniq } from 'es-toolkit';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { modelCallSchema } from '../../src-shared/campaign/advice.ts';
import { checkout, type Env } from '../support/app.ts';
import { claudeForTest } from '../support/claude.ts';

const KEY = 'made-up-live-key';

function live(url: string, env: Env, ...args: string[]) {
  const script = ['--experimental-strip-types', 'test/live/run.ts', '--base-url', url, ...args];
  return execa(process.execPath, script, { cwd: checkout, env, reject: false });
}

test('the live check sends every kind of request, with its own key alone', async () => {
  const [claude, other] = [await claudeForTest({ workspace: 'wrkspc_live' }), await claudeForTest()];
  const env = {
    ...other.env,
    ANTHROPIC_CUSTOM_HEADERS: 'Authorization: Bearer other',
    FOILWRIGHT_LIVE_KEY: KEY,
  };
  const { exitCode, stdout } = await live(claude.url, env, '--workspace', 'wrkspc_live');
  expect(exitCode, stdout).toBe(0);
  expect(uniq(claude.requests.map(({ purpose }) => purpose)).sort()).toEqual(
    modelCallSchema.shape.purpose.options.toSorted(),
  );
  expect(uniq(claude.requests.map(({ authorization }) => authorization))).toEqual([`Bearer ${KEY}`]);
  expect(other.requests).toEqual([]);
});

test('it fails by name when one kind does, and shows no key', async () => {
  const claude = await claudeForTest();
  claude.fail(400, { purpose: 'region' });
  const { exitCode, stdout } = await live(claude.url, { FOILWRIGHT_LIVE_KEY: KEY });
  expect(exitCode).toBe(1);
  expect(stdout.match(/^FAILED +[^:]+/gm)).toEqual(['FAILED  A region from words']);
  expect(stdout).not.toContain(KEY);
});

test('without its own key it sends nothing', async () => {
  const claude = await claudeForTest();
  const { exitCode, stderr } = await live(claude.url, { ...claude.env, FOILWRIGHT_LIVE_KEY: undefined });
  expect([exitCode, claude.requests]).toEqual([1, []]);
  expect(stderr).toContain('Set FOILWRIGHT_LIVE_KEY');
});
