import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { loadProblem } from '../../src-main/files/load-problem.ts';

export const shortProblem = {
  ...loadProblem('paper-benchmark'),
  budget: { initial: 3, iterations: 2 },
};

/** Runs a campaign from inside the page, using all that a host carries: files, POST bodies and a stream. */
export async function expectCampaignToRun(page: Page): Promise<void> {
  await page.getByRole('main').waitFor();
  const call = (path: string, body?: object) =>
    page.evaluate(
      async ({ path, body }) => {
        const post = {
          method: 'POST',
          headers: { 'Content-Type': 'application/json' },
          body: JSON.stringify(body),
        };
        const reply = await fetch(`/api/${path}`, body ? post : {});
        if (!reply.ok) throw new Error(await reply.text());
        return reply.json();
      },
      { path, body },
    );
  const comesToRest = (campaign: string) =>
    page.evaluate(
      (path) =>
        new Promise<void>((resolve, reject) => {
          const stream = new EventSource(path);
          stream.onerror = () => reject(new Error('The event stream broke.'));
          stream.onmessage = ({ data }) => {
            if (JSON.parse(data).running) return;
            stream.close();
            resolve();
          };
        }),
      `/api/campaigns/${campaign}/stream`,
    );

  const { campaign } = await call('campaigns', { problem: shortProblem });
  await comesToRest(campaign);
  await call(`campaigns/${campaign}/resume`, { unattended: 5 });
  await comesToRest(campaign);
  expect(await call('campaigns')).toMatchObject([{ campaign, status: 'finished', evaluations: 5 }]);
}
