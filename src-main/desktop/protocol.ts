import { protocol } from 'electron';
import { type RequestHandler, withPage } from '../api/page.ts';

const scheme = 'app';

/** The page and the API share this origin, and no port is opened. */
export const appOrigin: string = `${scheme}://foilwright`;

export function registerScheme(): void {
  // Without `corsEnabled`, no other origin can read from the scheme.
  protocol.registerSchemesAsPrivileged([
    {
      scheme,
      privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true, codeCache: true },
    },
  ]);
}

export function serveOverScheme(engine: RequestHandler): void {
  const app = withPage(engine);
  protocol.handle(scheme, (request) => app.fetch(request));
}
