import { type IncomingMessage, request } from 'node:http';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type RunningServer, startServer } from '../../src-main/cli/server.ts';

const engine = {
  fetch: (incoming: Request) =>
    incoming.url.endsWith('/api/endless')
      ? new Response(new ReadableStream({ start: (stream) => stream.enqueue(Buffer.from('data: 1\n\n')) }), {
          headers: { 'Content-Type': 'text/event-stream' },
        })
      : Response.json({ reached: true }),
};

let server: RunningServer;
let bearer: Record<string, string>;
beforeAll(async () => {
  server = await startServer(engine, 0);
  bearer = { Authorization: `Bearer ${server.token}` };
});
afterAll(() => server.close());

/** Unlike `fetch`, this sends the path and the Host header as they are given. */
function send(path: string, headers: Record<string, string> = {}, method = 'GET') {
  return new Promise<IncomingMessage>((resolve, reject) => {
    request(server.origin, { path, headers, method }, (reply) => resolve(reply.resume()))
      .on('error', reject)
      .end();
  });
}
const status = async (...args: Parameters<typeof send>) => (await send(...args)).statusCode;
const cookieOf = (reply: IncomingMessage) => reply.headers['set-cookie']?.[0].split(';')[0] ?? '';

test('the page and the API need the token', async () => {
  for (const path of ['/', '/api/campaigns']) {
    expect(await status(path)).toBe(401);
    expect(await status(`${path}?token=wrong`)).toBe(401);
    expect(await status(path, { Authorization: 'Bearer wrong' })).toBe(401);
    expect(await status(path, bearer)).toBe(200);
  }
});

test('the printed address trades its token for a cookie that scripts and other sites cannot use', async () => {
  const reply = await send(`/?token=${server.token}`);
  expect(reply.headers.location).toBe('/');
  expect(reply.headers['set-cookie']?.[0]).toMatch(/HttpOnly; SameSite=Strict/);
  expect(await status('/api/campaigns', { Cookie: cookieOf(reply) })).toBe(200);
});

test('the address given to the browser works once', async () => {
  const { search } = new URL(server.singleUseAddress());
  expect(await status('/api/campaigns', { Cookie: cookieOf(await send(`/${search}`)) })).toBe(200);
  expect(await status(`/${search}`)).toBe(401);
});

test('one browser can hold the cookies of two servers', async () => {
  const other = await startServer(engine, 0);
  const jar = new Map<string, string>();
  for (const { address } of [server, other]) {
    const [cookie] = (await fetch(address, { redirect: 'manual' })).headers.getSetCookie()[0].split(';');
    jar.set(cookie.split('=')[0], cookie);
  }
  const headers = { Cookie: [...jar.values()].join('; ') };
  for (const { origin } of [server, other])
    expect((await fetch(`${origin}/api/x`, { headers })).status).toBe(200);
  await other.close();
});

test.each<Record<string, string>>([
  { Host: 'rebound.example' },
  { Host: 'localhost.rebound.example:80' },
  { Origin: 'https://other.example' },
  { Origin: 'http://127.0.0.1:1' },
  { Origin: 'null' },
  { 'Sec-Fetch-Site': 'same-site' },
])('a request with %o is refused despite its token', async (headers) => {
  expect(await status('/api/campaigns', { ...bearer, ...headers }, 'POST')).toBe(403);
});

test('an ssh tunnel may bring the server to another port', async () => {
  const Host = 'localhost:9000';
  const Cookie = cookieOf(await send(`/?token=${server.token}`, { Host }));
  expect(await status('/api/campaigns', { Host, Cookie, Origin: `http://${Host}` }, 'POST')).toBe(200);
});

test('the page may run only its own scripts, and nothing outside its folder is served', async () => {
  const policy = (await send('/', bearer)).headers['content-security-policy'];
  expect(policy).toContain("default-src 'none'; script-src 'self';");
  for (const path of ['/../cli.js', '/%2e%2e/cli.js', '/..%2fcli.js'])
    expect(await status(path, bearer)).toBeOneOf([400, 404]);
});

test('a port in use is explained', async () => {
  const { port } = new URL(server.origin);
  await expect(startServer(engine, Number(port))).rejects.toThrow(`Port ${port} is in use`);
});

test('closing ends an open event stream', async () => {
  const closing = await startServer(engine, 0);
  const stream = await fetch(`${closing.origin}/api/endless`, {
    headers: { Authorization: `Bearer ${closing.token}` },
  });
  await closing.close();
  await expect(stream.text()).rejects.toThrow();
});
