import { setTimeout } from 'node:timers/promises';
import { shellEnv } from 'shell-env';
import type { RequestHandler } from '../api/page.ts';

/** A profile that waits for input never answers. */
const PATIENCE_MILLISECONDS = 10_000;

/** These describe the shell that was asked, or steer Electron itself. */
const NOT_OURS = /^(_|PWD|OLDPWD|SHLVL|ELECTRON_.*)$/;
/** An exported function spans lines, which come back as fragments under no proper name. */
const PROPER_NAME = /^[A-Za-z_]\w*$/;

function adopt(variables: Record<string, string>): void {
  // The shell's key must not go to an address that the shell has unset.
  for (const name of Object.keys(process.env)) {
    if (name.startsWith('ANTHROPIC_') && !(name in variables)) delete process.env[name];
  }
  for (const [name, value] of Object.entries(variables)) {
    if (PROPER_NAME.test(name) && !NOT_OURS.test(name)) process.env[name] = value;
  }
}

/**
 * An app started from Finder or a launcher lacks what the user's profile exports: the PATH to XFOIL
 * and evaluators, the key, a proxy. One started from a terminal has all that, perhaps changed on purpose.
 */
export function adoptShellVariables(): Promise<void> {
  if (process.env.TERM) return Promise.resolve();
  const adopted = shellEnv().then(adopt);
  return Promise.race([adopted, setTimeout(PATIENCE_MILLISECONDS, undefined, { ref: false })]);
}

/** What is saved needs no variable, so the home screen and replay never wait. */
const SAVED = /^\/api\/(bin|campaigns|examples)\b/;

/** Holds back each request that may depend on the shell's variables until they are there. */
export function awaitingShell(engine: RequestHandler, adopted: Promise<void>): RequestHandler {
  return {
    async fetch(request) {
      if (request.method !== 'GET' || !SAVED.test(new URL(request.url).pathname)) await adopted;
      return engine.fetch(request);
    },
  };
}
