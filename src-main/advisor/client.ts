import { readFileSync } from 'node:fs';
import { rootCertificates } from 'node:tls';
import Anthropic, { type ClientOptions } from '@anthropic-ai/sdk';
import { EnvHttpProxyAgent, fetch, Pool } from 'undici';
import { messageOf } from '../../src-shared/errors.ts';
import { AdvisorError, type ClaudeConnection } from './contract.ts';

/** The SDK, set up for one request. */
export interface Client {
  sdk: Anthropic;
  connection: ClaudeConnection;
  /** Whether the server was reached. Until then nothing has been sent, so nothing can be billed. */
  connected: boolean;
  close(): Promise<void>;
}

/**
 * The SDK's own retries are off: they obey a Retry-After of any length, and repeat a call that timed
 * out, which may be billed each time.
 */
export function openClient(connection: ClaudeConnection): Client {
  const { apiKey, baseUrl, workspaceId, timeoutSeconds } = connection;
  if (!/^[!-~]+$/.test(apiKey.trim())) {
    throw new AdvisorError(
      'The API key is empty or holds characters that no key has. Paste it again in Settings.',
    );
  }
  const dispatcher = dispatcherFor(() => {
    client.connected = true;
  });
  const timeout = Math.ceil(1000 * timeoutSeconds);
  // A dispatcher is sure to suit only the fetch of its own version of undici, whose types are its own too.
  const transport = { fetch, fetchOptions: { dispatcher, redirect: 'manual' } } as unknown as ClientOptions;
  const sdk = new Anthropic({
    ...transport,
    apiKey: apiKey.trim(),
    baseURL: baseUrl,
    defaultHeaders: {
      ...(!connection.isEnvironmentsAddress && withoutCustomHeaders()),
      'anthropic-workspace-id': workspaceId || undefined,
    },
    timeout,
    streamIdleTimeout: timeout,
    maxRetries: 0,
    // Its log would go to standard output, which belongs to `--json`.
    logLevel: 'off',
  });
  const client: Client = { sdk, connection, connected: false, close: () => dispatcher.destroy() };
  return client;
}

/** The SDK would add these headers, which often hold a gateway's key, whatever the address. */
function withoutCustomHeaders(): Record<string, undefined> {
  const lines = process.env.ANTHROPIC_CUSTOM_HEADERS?.split('\n') ?? [];
  return Object.fromEntries(lines.map((line) => [line.split(':')[0].trim(), undefined]));
}

/** Obeys the proxy variables, and leaves timeouts to the SDK: its own would end any wait at 300 s. */
function dispatcherFor(onConnect: () => void): EnvHttpProxyAgent {
  try {
    // Node reads this only as it starts, before the desktop app has the login shell's variables.
    const extra = process.env.NODE_EXTRA_CA_CERTS;
    const tls = extra ? { ca: [...rootCertificates, readFileSync(extra, 'utf8')] } : undefined;
    return new EnvHttpProxyAgent({
      headersTimeout: 0,
      bodyTimeout: 0,
      connect: tls,
      proxyTls: tls,
      factory: (origin, options) => new Pool(origin, options).on('connect', onConnect),
    });
  } catch (error) {
    throw new AdvisorError(
      `HTTPS_PROXY, HTTP_PROXY or NODE_EXTRA_CA_CERTS cannot be used (${messageOf(error)}). A proxy is written as http://host:port.`,
    );
  }
}
