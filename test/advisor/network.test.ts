import { expect, test, vi } from 'vitest';
import { nextStep } from '../../src-shared/campaign/progress.ts';
import { engineWithClaude, lookedUp } from '../support/engine.ts';
import { loopbackCertificate, proxyTo } from '../support/proxy.ts';

const short = lookedUp({ initial: 5, iterations: 2 });

function setProxy(variables: Record<string, string>) {
  for (const name of ['http_proxy', 'https_proxy', 'no_proxy'].flatMap((name) => [name, name.toUpperCase()]))
    vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
}

test('HTTPS_PROXY carries every request, to a server that must be trusted, unless NO_PROXY names it', async () => {
  const tls = await loopbackCertificate();
  const engine = await engineWithClaude({ tls });
  const { host } = new URL(engine.claude.url);
  const proxy = await proxyTo(engine.claude.url);
  setProxy({ HTTPS_PROXY: proxy.url });

  const id = await engine.create(short);
  expect(engine.state(id).pause.message).toMatch(/self.signed/i);
  expect([engine.state(id).usage.cost, engine.claude.requests]).toEqual([0, []]);

  vi.stubEnv('NODE_EXTRA_CA_CERTS', tls.path);
  proxy.tunnels.length = 0;
  expect(nextStep(await engine.act(id, 'resume'))).toBe('review');
  await engine.call('GET', '/models');
  expect(proxy.tunnels).toEqual([host, host, host]);

  engine.claude.fail('disconnect', { times: 1 });
  expect((await engine.act(id, 'questions', { text: 'Why?' })).calls.at(-2).atMost).toBe(true);

  proxy.tunnels.length = 0;
  setProxy({ HTTPS_PROXY: proxy.url, NO_PROXY: 'localhost,127.0.0.1' });
  expect((await engine.answer(id)).rounds[1].advice.advisor).toBe('claude');
  expect(proxy.tunnels).toEqual([]);
});

test('a proxy that wants a password is named, and gets the one in its address', async () => {
  const engine = await engineWithClaude();
  const proxy = await proxyTo(engine.claude.url, 'user:secret');
  setProxy({ HTTP_PROXY: proxy.url });
  const id = await engine.create(short);
  expect(engine.state(id)).toMatchObject({
    pause: { message: expect.stringMatching(/could not be reached.*Proxy.*407/) },
    usage: { cost: 0 },
  });
  setProxy({ HTTP_PROXY: proxy.url.replace('//', '//user:secret@') });
  expect(nextStep(await engine.act(id, 'resume'))).toBe('review');
});

test('a proxy that is not an address is named, and nothing goes round it', async () => {
  const engine = await engineWithClaude();
  setProxy({ HTTP_PROXY: 'not an address' });
  const { pause } = engine.state(await engine.create(short));
  expect(pause).toEqual({ cause: 'advisor', message: expect.stringContaining('HTTP_PROXY') });
  expect(engine.claude.requests).toEqual([]);
});

test('a key that spans workspaces works once Settings names one', async () => {
  const workspaceId = 'wrkspc_01StandIn';
  const engine = await engineWithClaude({ workspace: workspaceId });
  const id = await engine.create(short);
  expect(engine.state(id).pause.message).toMatch(/anthropic-workspace-id.*workspace.*in Settings/);
  await expect(engine.call('GET', '/models')).rejects.toThrow('workspace');

  await engine.call('PUT', '/settings', { workspaceId });
  expect(nextStep(await engine.act(id, 'resume'))).toBe('review');
  expect(await engine.call('GET', '/models')).not.toEqual([]);
});

test("the environment's tokens and headers go only to the environment's address", async () => {
  const engine = await engineWithClaude();
  vi.stubEnv('ANTHROPIC_BASE_URL', undefined);
  vi.stubEnv('ANTHROPIC_AUTH_TOKEN', 'made-up-token');
  vi.stubEnv('ANTHROPIC_CUSTOM_HEADERS', 'X-Gateway-Key: made-up-gateway-key');
  const sent = () => JSON.stringify(engine.claude.requests.at(-1).headers);
  const id = await engine.create(short);
  expect(sent()).not.toMatch(/made-up-(token|gateway-key)/);

  vi.stubEnv('ANTHROPIC_BASE_URL', engine.claude.url);
  await engine.answer(id);
  expect(sent()).toContain('made-up-gateway-key');
});
