import type { Page } from 'playwright-core';
import { expect, vi } from 'vitest';
import { fold } from '../../src-shared/campaign/fold.ts';
import { restingStatus } from '../../src-shared/campaign/progress.ts';
import type { App } from './app.ts';

/** Markup, a formula and quotes. Wherever it ran as markup, the page would fail and the test with it. */
export const HOSTILE = `=cmd() <img src=x onerror="throw Error('ran')"> "q" %{x} $a$`;

export async function post(app: App, path: string, body: unknown = {}) {
  const reply = await app.post(path, body);
  expect(reply.status, await reply.clone().text()).toBe(200);
  return reply.json();
}

/** A campaign's state, once nothing drives it. */
export async function settled(app: App, campaign: string) {
  const read = async () => (await app.fetch(`/api/campaigns/${campaign}`)).json();
  await vi.waitFor(async () => expect((await read()).running).toBe(null), { timeout: 100_000 });
  const state = fold((await read()).entries);
  return { ...state, status: restingStatus(state) };
}

export async function create(app: App, problem: object, method: object = {}): Promise<string> {
  const { campaign } = await post(app, '/campaigns', { problem, method });
  await settled(app, campaign);
  return campaign;
}

/** Answers the open review with an edit, and accepts so many more as they stand. */
export async function answer(app: App, campaign: string, edit: object = {}, unattended = 0) {
  const review = (await settled(app, campaign)).rounds.at(-1)?.review?.seq;
  await post(app, `/campaigns/${campaign}/answer`, { review, edit, unattended });
  return settled(app, campaign);
}

/** Finds things by the names that a person sees or hears. A page that opens later is given as a function. */
export function controlsOf(page: Page | (() => Page)) {
  const now = () => (typeof page === 'function' ? page() : page);
  return {
    button: (name: string | RegExp) => now().getByRole('button', { name, exact: true }),
    panel: (name: string) => now().getByRole('region', { name, exact: true }),
    field: (label: string) => now().getByLabel(label, { exact: true }),
    tab: (name: string) => now().getByRole('tab', { name }).click(),
    goTo: (route: string) => now().evaluate((hash) => location.assign(`#${hash}`), route),
  };
}
