import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { UserError } from '../../src-shared/errors.ts';
import { type RequestHandler, withPage } from '../api/page.ts';
import { newSecret, requireOwnSite, requireToken } from './access.ts';

const loopback = '127.0.0.1';

/** The browser keeps drafts and preferences by port, so the same one is tried first each time. */
const usualPort = 4412;

export interface RunningServer {
  origin: string;
  token: string;
  /** The address to open: it carries the token. */
  address: string;
  /** An address that works once, fit for a browser's command line, which other users can read. */
  singleUseAddress(): string;
  close(): Promise<void>;
}

/** Serves the engine and the page on loopback. Port 0 takes any free port. */
export async function startServer(engine: RequestHandler, port?: number): Promise<RunningServer> {
  const token = newSecret();
  const tickets = new Set<string>();
  const app = withPage(engine);
  const guarded = new Hono()
    .use(requireOwnSite, requireToken(token, tickets))
    .all('*', (context) => app.fetch(context.req.raw));
  // A client that reuses a connection just as the server drops it loses the request.
  const server = createServer({ keepAliveTimeout: 120_000 }, getRequestListener(guarded.fetch));
  if (port === undefined) await listen(server, usualPort).catch(() => listen(server, 0));
  else await listen(server, port);

  const origin = `http://${loopback}:${(server.address() as AddressInfo).port}`;
  return {
    origin,
    token,
    address: `${origin}/?token=${token}`,
    singleUseAddress() {
      const ticket = newSecret();
      tickets.add(ticket);
      return `${origin}/?token=${ticket}`;
    },
    async close() {
      server.close();
      // Event streams never end by themselves.
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}

const portFaults: Record<string, string> = {
  EADDRINUSE: 'is in use, perhaps by another Foilwright',
  EACCES: 'is reserved by the system',
};

async function listen(server: Server, port: number): Promise<void> {
  try {
    await once(server.listen(port, loopback), 'listening');
  } catch (cause) {
    const fault = portFaults[(cause as NodeJS.ErrnoException).code ?? ''];
    if (!fault) throw cause;
    const cure = 'Choose another with --port, or leave --port out to get a free one.';
    throw new UserError(`Port ${port} ${fault}. ${cure}`, 'unavailable', { cause });
  }
}
