import { randomBytes } from 'node:crypto';
import type { Context, MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { timingSafeEqual } from 'hono/utils/buffer';

/** Any port is allowed, as an ssh tunnel may bring the server to another one. */
const loopbackHost = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

export const newSecret = (): string => randomBytes(24).toString('base64url');

function refuse(context: Context, status: 401 | 403, error: string): Response {
  return context.req.path.startsWith('/api/') ? context.json({ error }, status) : context.text(error, status);
}

/** Stops other sites from using the server through the user's browser, by DNS rebinding or directly. */
export const requireOwnSite: MiddlewareHandler = async (context, next) => {
  const host = context.req.header('Host') ?? '';
  if (!loopbackHost.test(host)) {
    return refuse(
      context,
      403,
      'Foilwright answers only as 127.0.0.1 or localhost. From afar, use an ssh tunnel.',
    );
  }
  const origin = context.req.header('Origin');
  // Browsers send no Origin with an image or a link, but they do say where the request began.
  const beganElsewhere = /^(same|cross)-site$/.test(context.req.header('Sec-Fetch-Site') ?? '');
  if ((origin && origin !== `http://${host}`) || (beganElsewhere && context.req.path.startsWith('/api/'))) {
    return refuse(
      context,
      403,
      'Foilwright answers only its own page, and this request came from another site.',
    );
  }
  return next();
};

/**
 * Admits a request that carries the token as a bearer or in a cookie. Opening `/?token=...`, with
 * the token or with one of the single-use `tickets`, sets that cookie.
 */
export function requireToken(token: string, tickets: Set<string>): MiddlewareHandler {
  return async (context, next) => {
    // Cookies are shared between the ports of a host, so the name keeps two servers apart.
    const cookie = `foilwright-${new URL(context.req.url).port}`;
    const inAddress = context.req.path === '/' ? context.req.query('token') : undefined;
    if (inAddress && (tickets.delete(inAddress) || (await timingSafeEqual(inAddress, token)))) {
      setCookie(context, cookie, token, { httpOnly: true, sameSite: 'Strict' });
      return context.redirect('/');
    }
    const bearer = context.req.header('Authorization')?.match(/^Bearer +(\S+)$/i)?.[1];
    if (await timingSafeEqual(bearer ?? getCookie(context, cookie) ?? '', token)) return next();
    return refuse(
      context,
      401,
      'The access token is missing or out of date. Open the address that Foilwright printed when it last started.',
    );
  };
}
