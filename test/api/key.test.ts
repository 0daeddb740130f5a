import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test, vi } from 'vitest';
import { SMALL_PROBLEM } from '../study/support.ts';
import { claudeForTest } from '../support/claude.ts';
import { engineWithClaude, lookedUp, openTestEngine } from '../support/engine.ts';

const short = lookedUp({ initial: 3, iterations: 3 });
const keysAt = (claude) => [...new Set(claude.requests.map(({ authorization }) => authorization))];

async function twoServices() {
  const [engine, first, second] = [openTestEngine(), await claudeForTest(), await claudeForTest()];
  vi.stubEnv('ANTHROPIC_BASE_URL', first.url);
  const run = () => engine.create(short, { strategy: 'cycle-3' });
  return { engine, first, second, run };
}

test('a key goes to the address that came with it, not to the one saved before', async () => {
  const { engine, first, second, run } = await twoServices();
  await engine.call('PUT', '/settings', { baseUrl: first.url });
  const setup = await engine.call('PUT', '/key', { key: 'key-of-the-second', baseUrl: second.url });
  expect(setup).toMatchObject({ keySource: 'memory', settings: { baseUrl: second.url } });
  await run();
  expect([keysAt(first), keysAt(second)]).toEqual([[], ['Bearer key-of-the-second']]);
});

test.each([
  ['typed', (engine) => engine.call('PUT', '/key', { key: 'key-of-the-first' })],
  ['in the environment', () => vi.stubEnv('ANTHROPIC_API_KEY', 'key-of-the-first')],
])('a new address does not take along a key that was %s', async (_, giveKey) => {
  const { engine, first, second, run } = await twoServices();
  await giveKey(engine);
  const id = await run();

  const setup = await engine.call('PUT', '/settings', { baseUrl: second.url });
  expect(setup).toMatchObject({ keySource: null, withheldKey: { address: first.url } });
  await expect(engine.call('GET', '/models')).rejects.toThrow('so it is not sent');
  await expect(run()).rejects.toThrow('so it is not sent');
  expect((await engine.answer(id)).pause?.message).toContain('so it is not sent');

  await engine.call('PUT', '/settings', { baseUrl: `${first.url}/` });
  expect((await engine.act(id, 'resume')).pause).toBeNull();
  expect([keysAt(first), keysAt(second)]).toEqual([['Bearer key-of-the-first'], []]);
});

test("a typed key does not follow the environment's address", async () => {
  const { engine, second } = await twoServices();
  await engine.call('PUT', '/key', { key: 'key-of-the-first' });
  vi.stubEnv('ANTHROPIC_BASE_URL', second.url);
  await expect(engine.call('GET', '/models')).rejects.toThrow('so it is not sent');
});

test('a key that was stored with no address stays with the base URL of that time', async () => {
  const { engine, first, second, run } = await twoServices();
  await engine.services.keys.write('bare-old-key');
  // The environment's address may be newer than the key.
  expect((await engine.call('GET', '/settings')).withheldKey?.address).toBe('https://api.anthropic.com');

  const database = new Sqlite(join(engine.services.home, 'foilwright.db'));
  database.prepare("INSERT INTO settings VALUES ('baseUrl', ?)").run(JSON.stringify(second.url));
  database.close();
  await run();
  for (const baseUrl of [first.url, `${first.url}/other`]) {
    await engine.call('PUT', '/settings', { baseUrl });
    await expect(run()).rejects.toThrow('so it is not sent');
  }
  expect([keysAt(first), keysAt(second)]).toEqual([[], ['Bearer bare-old-key']]);
});

test('saving one setting leaves the others as they are', async () => {
  const engine = openTestEngine();
  await engine.call('PUT', '/settings', { spendingCap: 2, model: 'claude-opus-5-6' });
  const { settings } = await engine.call('PUT', '/settings', { timeoutSeconds: 45 });
  expect(settings).toMatchObject({ spendingCap: 2, model: 'claude-opus-5-6', timeoutSeconds: 45 });
});

test("the workspace is that of Settings, or else the environment's", async () => {
  const engine = await engineWithClaude();
  const workspace = async () => (await engine.services.claudeConnection()).workspaceId;
  vi.stubEnv('ANTHROPIC_WORKSPACE_ID', 'wrkspc_shell');
  expect(await workspace()).toBe('wrkspc_shell');
  await engine.call('PUT', '/settings', { workspaceId: ' wrkspc_typed ' });
  expect(await workspace()).toBe('wrkspc_typed');
  await expect(engine.call('PUT', '/settings', { workspaceId: 'my team' })).rejects.toThrow('workspaceId');
});

test('a removed key is not used again by a running campaign', async () => {
  const engine = await engineWithClaude({
    replies: { update: async () => void (await engine.call('DELETE', '/key')) },
  });
  const id = await engine.create(short, { strategy: 'cycle-3' });
  expect(engine.state(id).pause?.message).toContain('needs an API key');
  expect(engine.claude.requests).toHaveLength(1);
});

test('a removed key is not used again by a running study', async () => {
  const engine = await engineWithClaude({
    replies: { update: async () => void (await engine.call('DELETE', '/key')) },
  });
  const files = { 'one.yaml': `${SMALL_PROBLEM}repeats: 1\nmethods: [{name: Cycle, strategy: cycle-3}]` };
  const { study } = await engine.call('POST', '/studies', { files });
  await engine.call('POST', `/studies/${study}/start`, { spendingCap: 5 });
  await expect
    .poll(() => engine.call('GET', `/studies/${study}`))
    .toMatchObject({ running: null, failed: 0, fault: expect.stringContaining('needs an API key') });
  expect(engine.claude.requests).toHaveLength(1);
});
