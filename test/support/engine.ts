import { expect, onTestFinished, vi } from 'vitest';
import { createApi } from '../../src-main/api/app.ts';
import { Services } from '../../src-main/api/services.ts';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { optimizer } from '../../src-main/optimizer/optimizer.ts';
import { openRound } from '../../src-shared/campaign/rounds.ts';
import { claudeForTest } from './claude.ts';
import { scratchFolder } from './scratch.ts';

/** The paper's benchmark, looked up, so that a whole campaign takes milliseconds. */
export function lookedUp(budget = { initial: 5, iterations: 10 }) {
  return { ...loadProblem('paper-benchmark'), evaluator: 'pool' as const, budget };
}

/** The real API in this process, on a real database, for the length of one test. */
export function openTestEngine(home = scratchFolder()) {
  vi.stubEnv('ANTHROPIC_API_KEY', undefined);
  const services = new Services({ optimizer, home });
  const api = createApi(services);
  onTestFinished(async () => {
    await services.close();
    vi.unstubAllEnvs();
  });

  const request = (method, path, body?) =>
    api.request(`/api${path}`, {
      method,
      headers: { 'content-type': 'application/json' },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
  const call = async (method, path, body?) => {
    const response = await request(method, path, body);
    const reply = await response.json();
    if (!response.ok) throw new Error(`${response.status} ${reply.error}`);
    return reply;
  };
  const state = (id) => services.library.read(id).state;
  /** Posts to a campaign and gives its state once the loop has come to rest. */
  const act = async (id, action, body = {}) => {
    await call('POST', `/campaigns/${id}/${action}`, body);
    await services.driver.ended(id);
    return state(id);
  };
  return {
    services,
    request,
    call,
    state,
    act,
    /** The shortlist that is attached to an event, such as a round's `review`. */
    shortlist: async (id, { seq }) => (await call('GET', `/campaigns/${id}/shortlists/${seq}`)).shortlist,
    async create(problem, method = {}, more = {}) {
      const { campaign } = await call('POST', '/campaigns', { problem, method, ...more });
      await services.driver.ended(campaign);
      return campaign;
    },
    answer(id, edit = {}, unattended = 0) {
      const review = openRound(state(id))?.review?.seq;
      expect(review, 'a review is open').toBeDefined();
      return act(id, 'answer', { review, edit, unattended });
    },
  };
}

/** An engine whose Claude is a stand-in on loopback, set up as a user would in Settings. */
export async function engineWithClaude(options = {}, settings = {}) {
  const claude = await claudeForTest(options);
  const engine = openTestEngine();
  await engine.call('PUT', '/settings', { baseUrl: claude.url, ...settings });
  await engine.call('PUT', '/key', { key: claude.connection.apiKey });
  return { ...engine, claude };
}

export const designsOf = (state) => state.observations.map(({ design }) => design);
