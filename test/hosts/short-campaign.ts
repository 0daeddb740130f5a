import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { bestOf } from '../../src-shared/campaign/best.ts';
import { fold } from '../../src-shared/campaign/fold.ts';

/** No bundled pool holds this flow, so only a working XFOIL can run it. */
const problem = {
  name: 'Live XFOIL',
  shape: { family: 'cst', baseline: 'naca2412' },
  points: [{ cl: 0.6, re: 8e5 }],
  objective: 'min-drag',
  constraints: { thickness: { min: 0.1 } },
  budget: { initial: 3, iterations: 2 },
};

/**
 * Runs a campaign from inside the page, using all that a host carries: files, POST bodies, a stream,
 * the optimizer's worker and XFOIL.
 */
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

  expect(await call('xfoil')).toMatchObject({ ok: true });
  const { campaign } = await call('campaigns', { problem, method: { advisor: 'builtin' } });
  await comesToRest(campaign);
  await call(`campaigns/${campaign}/resume`, { unattended: 5 });
  await comesToRest(campaign);
  expect(await call('campaigns')).toMatchObject([{ campaign, status: 'finished', evaluations: 5 }]);

  const best = bestOf(fold((await call(`campaigns/${campaign}`)).entries));
  expect(best?.evaluation).toMatchObject({ source: 'xfoil', points: [{ status: 'confirmed' }] });
  expect(best?.outcome.objective).toBeLessThan(1);
  const { pressures } = await call(`campaigns/${campaign}/pressures/${best?.index}`);
  expect(Math.max(...pressures[0].cp)).toBeCloseTo(1, 1);
}
