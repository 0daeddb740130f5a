import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ClaudeConnection } from '../../src-main/advisor/contract.ts';
import {
  defaultReply,
  type MessageBody,
  type ModelRequest,
  type Purpose,
  readRequest,
} from './claude-replies.ts';
import { type StreamFault, streamReply } from './claude-stream.ts';
import { type Block, checkConversation } from './claude-tools.ts';

export const STAND_IN_KEY = 'stand-in-key-0123456789';

const MODELS = ['claude-sonnet-5-6', 'claude-opus-5-6', 'claude-haiku-5-5', 'claude-opus-4-6'];
const CHARACTERS_PER_TOKEN = 4;
const SHORTEST_CACHED_TOKENS = 512;
const SPEND_LIMIT = {
  type: 'error',
  error: {
    type: 'rate_limit_error',
    message: 'Access returns on the first of the month.',
    details: { error_code: 'enforced_spend_limit_reached' },
  },
};

/** An HTTP status, or a way to go wrong without one. `timeout` never answers; `web-page` is a wrong server. */
export type Fault =
  | number
  | 'spend-limit'
  | 'timeout'
  | 'disconnect'
  | 'refusal'
  | 'cut-off'
  | 'nonsense'
  | 'web-page'
  | StreamFault;

export interface FaultScript {
  /** How many requests it meets; all of them, until `recover()`, unless given. */
  times?: number;
  /** How many it lets pass first. */
  after?: number;
  purpose?: Purpose;
  /** The Retry-After of an HTTP fault: 0 unless given, so that tests do not wait. Null sends none. */
  retryAfterSeconds?: number | null;
}

export interface RecordedRequest extends ModelRequest {
  headers: IncomingMessage['headers'];
  authorization: string | undefined;
  workspace: string | string[] | undefined;
  inputTokens: number;
  /** How many requests were open when it arrived, itself included. */
  inFlight: number;
}

export interface StandInOptions {
  delaySeconds?: number;
  /** Between the events of a stream. */
  pauseSeconds?: number;
  /** Makes its key one that spans workspaces: a request that does not name this one is refused. */
  workspace?: string;
  /** Replaces counts of the usage that it reports. */
  usage?: (request: RecordedRequest, outputTokens: number) => object;
  /** With these it speaks HTTPS. */
  tls?: { key: string; cert: string };
  /** By purpose. A string is sent as it is, undefined keeps the default, a list holds a turn's blocks, and anything else goes as JSON. */
  replies?: Partial<Record<Purpose, (request: RecordedRequest) => unknown>>;
}

export type ClaudeStandIn = Awaited<ReturnType<typeof startClaudeStandIn>>;

/** A loopback server that speaks the Messages and Models protocol. Its options may be changed while it runs. */
export async function startClaudeStandIn(options: StandInOptions = {}) {
  const { delaySeconds = 0, pauseSeconds = 0, replies = {}, tls } = options;
  const cache = new Set<string>();
  let scripts: (FaultScript & { fault: Fault; times: number; after: number })[] = [];
  let inFlight = 0;

  function takeFault(purpose?: Purpose) {
    const script = scripts.find((each) => each.times > 0 && (!each.purpose || each.purpose === purpose));
    if (!script || script.after-- > 0) return;
    script.times--;
    return script;
  }

  async function serve(incoming: IncomingMessage, response: ServerResponse) {
    const { headers } = incoming;
    const { authorization } = headers;
    const route = `${incoming.method} ${incoming.url?.split('?')[0]}`;
    const workspace = incoming.headers['anthropic-workspace-id'];
    if (options.workspace && workspace !== options.workspace)
      return send(response, 400, errorBody('anthropic-workspace-id is required for this key'));
    if (route === 'GET /v1/models') {
      const script = takeFault();
      if (typeof script?.fault === 'number') return refuse(response, script.fault, script, authorization);
      if (script?.fault === 'web-page') return sendWebPage(response);
      return send(response, 200, {
        data: MODELS.map(modelInfo),
        has_more: false,
        first_id: null,
        last_id: null,
      });
    }
    if (route !== 'POST /v1/messages') return refuse(response, 404, {}, authorization);

    const body = (await json(incoming)) as MessageBody;
    checkConversation(body);
    const usage = inputUsage(body, cache);
    const inputTokens = Object.values(usage).reduce((total, count) => total + count);
    const request = {
      ...readRequest(body),
      headers,
      authorization,
      workspace,
      inputTokens,
      inFlight: ++inFlight,
    };
    response.on('close', () => inFlight--);
    standIn.requests.push(request);
    const script = takeFault(request.purpose);
    const fault = script?.fault;
    if (typeof fault === 'number') return refuse(response, fault, script ?? {}, authorization);
    if (fault === 'spend-limit') return send(response, 429, SPEND_LIMIT);
    if (fault === 'timeout') return;
    if (fault === 'disconnect') return response.destroy();
    if (fault === 'web-page') return sendWebPage(response);

    await sleep(1000 * standIn.delaySeconds);
    const reply = (await standIn.replies[request.purpose]?.(request)) ?? defaultReply(request);
    const { text, calls, stopReason } = spoil(messageOf(reply), fault);
    const written = text + calls.map((each) => JSON.stringify(each)).join('');
    const counts = {
      ...usage,
      output_tokens: tokensIn(written),
      ...options.usage?.(request, tokensIn(written)),
    };
    const id = `msg_${standIn.requests.indexOf(request)}`;
    await streamReply(
      response,
      { id, model: body.model, text, calls, stopReason, usage: counts },
      pauseSeconds,
      fault,
    );
  }

  const listener = (incoming: IncomingMessage, response: ServerResponse) => {
    serve(incoming, response).catch((error) => send(response, 400, errorBody(`Stand-in: ${error}`)));
  };
  const server = tls ? createSecureServer(tls, listener) : createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `${tls ? 'https' : 'http'}://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const connection: ClaudeConnection = { apiKey: STAND_IN_KEY, baseUrl: url, timeoutSeconds: 30 };
  const standIn = {
    url,
    connection,
    connect: async () => connection,
    /** For a child process. */
    env: { ANTHROPIC_API_KEY: STAND_IN_KEY, ANTHROPIC_BASE_URL: url, no_proxy: '127.0.0.1' },
    requests: [] as RecordedRequest[],
    delaySeconds,
    replies,
    fail(fault: Fault, script: FaultScript = {}) {
      scripts.push({ times: Number.POSITIVE_INFINITY, after: 0, ...script, fault });
    },
    recover() {
      scripts = [];
    },
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
  return standIn;
}

function messageOf(reply: unknown) {
  if (!Array.isArray(reply))
    return {
      text: typeof reply === 'string' ? reply : JSON.stringify(reply),
      calls: [],
      stopReason: 'end_turn',
    };
  const blocks: Block[] = reply;
  const text = blocks.map((block) => (block.type === 'text' ? block.text : '')).join('');
  const calls = blocks.filter((block) => block.type === 'tool_use');
  return { text, calls, stopReason: calls.length > 0 ? 'tool_use' : 'end_turn' };
}

function spoil(message: ReturnType<typeof messageOf>, fault: Fault | undefined): typeof message {
  const { text } = message;
  if (fault === 'refusal') return { text: '', calls: [], stopReason: 'refusal' };
  if (fault === 'cut-off')
    return { text: text.slice(0, text.length / 2), calls: [], stopReason: 'max_tokens' };
  return fault === 'nonsense' ? messageOf('Bananas, mostly.') : message;
}

function tokensIn(text: string): number {
  return Math.ceil(text.length / CHARACTERS_PER_TOKEN);
}

/** Counts by length, and caches each marked prefix that is long enough. */
function inputUsage({ model, tools, system, messages, output_config }: MessageBody, cache: Set<string>) {
  let prefix = JSON.stringify(tools ?? output_config.format.schema);
  let read = 0;
  let marked = 0;
  for (const { cache_control, ...block } of [...system, ...messages.flatMap(({ content }) => content)]) {
    prefix += block.text ?? JSON.stringify(block);
    if (cache.has(model + prefix)) read = tokensIn(prefix);
    if (!cache_control || tokensIn(prefix) < SHORTEST_CACHED_TOKENS) continue;
    marked = tokensIn(prefix);
    cache.add(model + prefix);
  }
  return {
    input_tokens: tokensIn(prefix) - marked,
    cache_creation_input_tokens: marked - read,
    cache_read_input_tokens: read,
  };
}

function modelInfo(id: string) {
  const capabilities = { structured_outputs: { supported: true } };
  return { type: 'model', id, display_name: `${id} (stand-in)`, lifecycle: 'active', capabilities };
}

function errorBody(message: string) {
  return { type: 'error', error: { type: 'api_error', message } };
}

/** Echoes the key, as a careless gateway might, so that tests can show that it goes no further. */
function refuse(response: ServerResponse, status: number, { retryAfterSeconds = 0 }: FaultScript, key = '') {
  if (retryAfterSeconds !== null) response.setHeader('retry-after', retryAfterSeconds);
  send(response, status, errorBody(`Scripted fault for ${key}`));
}

function sendWebPage(response: ServerResponse) {
  response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Hello');
}

function send(response: ServerResponse, status: number, body: unknown) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}
