import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { findChromium } from '../../scripts/chromium.js';

export const checkout = join(import.meta.dirname, '..', '..');
export const launcher = join(checkout, 'bin', 'foilwright.js');

export type Env = Record<string, string | undefined>;

/** The developer's own key must never reach a test. */
const withoutClaude: Env = {
  ANTHROPIC_API_KEY: undefined,
  ANTHROPIC_AUTH_TOKEN: undefined,
  ANTHROPIC_BASE_URL: undefined,
};

export const temporaryFolder = (): string => mkdtempSync(join(tmpdir(), 'foilwright-test-'));
export const removeFolder = (folder: string): void =>
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });

/**
 * Runs the built command. Await it for `{stdout, stderr, exitCode}`, or `kill()` it meanwhile; it
 * never rejects. Unless `env` names a FOILWRIGHT_HOME, it gets a throwaway one.
 */
export function runCli(args: string[], env: Env = {}) {
  const home = env.FOILWRIGHT_HOME ?? temporaryFolder();
  const command = execa(process.execPath, [launcher, ...args], {
    env: { ...withoutClaude, ...env, FOILWRIGHT_HOME: home },
    stdin: 'ignore',
    reject: false,
  });
  if (!env.FOILWRIGHT_HOME) void command.then(() => removeFolder(home));
  return command;
}

/** Waits for a starting server to print the address to open. */
export function printedAddress(command: ReturnType<typeof runCli>): Promise<URL> {
  return new Promise((resolve, reject) => {
    createInterface(command.stdout).on('line', (line) => {
      if (line.startsWith('http://')) resolve(new URL(line));
    });
    void command.then(({ stderr }) => reject(new Error(`The server did not start:\n${stderr}`)));
  });
}

/** Starts the built `serve` on a new data folder. End it with `stop()`, or hold it with `await using`. */
export async function startApp(env: Env = {}): Promise<App> {
  const app = new App(env);
  await app.serve();
  return app;
}

export class App {
  readonly home: string;
  /** Uncaught errors and content-policy violations of every page. `stop()` throws if any remain. */
  readonly pageFaults: string[] = [];
  address!: URL;
  #env: Env;
  #ownsHome: boolean;
  #server!: ReturnType<typeof runCli>;
  #browser?: Browser;

  constructor(env: Env) {
    this.#env = env;
    this.#ownsHome = !env.FOILWRIGHT_HOME;
    this.home = env.FOILWRIGHT_HOME ?? temporaryFolder();
  }

  get token(): string {
    return this.address.searchParams.get('token') ?? '';
  }

  async serve(port = '0'): Promise<void> {
    this.#server = runCli(['serve', '--port', port], { ...this.#env, FOILWRIGHT_HOME: this.home });
    this.address = await printedAddress(this.#server);
  }

  /** A request with the token, to a path such as `/api/campaigns`. */
  fetch = (path: string, init: RequestInit = {}): Promise<Response> => {
    const headers = new Headers(init.headers);
    headers.set('Authorization', `Bearer ${this.token}`);
    return fetch(new URL(path, this.address), { ...init, headers });
  };

  /** Posts JSON to a path below `/api`. */
  post(path: string, body: unknown = {}): Promise<Response> {
    const headers = { 'content-type': 'application/json' };
    return this.fetch(`/api${path}`, { method: 'POST', headers, body: JSON.stringify(body) });
  }

  /** A 1440 x 900 light page in a browser profile of its own, on a hash route such as `/settings`. */
  async openPage({
    route = '/',
    ...options
  }: BrowserContextOptions & { route?: string } = {}): Promise<Page> {
    this.#browser ??= await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu'] });
    const page = await this.#browser.newPage({
      viewport: { width: 1440, height: 900 },
      colorScheme: 'light',
      ...options,
    });
    page.setDefaultTimeout(60_000);
    page.on('pageerror', (error) => this.pageFaults.push(error.stack ?? error.message));
    await page.addInitScript(() => {
      document.addEventListener(
        'securitypolicyviolation',
        ({ violatedDirective, blockedURI, sourceFile }) => {
          reportError(new Error(`${violatedDirective} refused ${blockedURI}, from ${sourceFile}`));
        },
      );
    });
    await page.goto(`${this.address}#${route}`);
    return page;
  }

  /** Ends the server and starts another on the same folder and port. Open pages reload where they were. */
  async restart({
    signal = 'SIGTERM',
    env = {},
  }: {
    signal?: NodeJS.Signals;
    env?: Env;
  } = {}): Promise<void> {
    await this.#endServer(signal);
    this.#env = { ...this.#env, ...env };
    await this.serve(this.address.port);
    for (const page of this.#browser?.contexts().flatMap((context) => context.pages()) ?? []) {
      await page.goto(`${this.address}${new URL(page.url()).hash}`);
    }
  }

  async stop(): Promise<void> {
    await this.#browser?.close();
    await this.#endServer('SIGTERM');
    if (this.#ownsHome) removeFolder(this.home);
    if (this.pageFaults.length > 0) throw new Error(`The page failed:\n${this.pageFaults.join('\n')}`);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }

  async #endServer(signal: NodeJS.Signals): Promise<void> {
    this.#server.kill(signal);
    await this.#server;
  }
}
