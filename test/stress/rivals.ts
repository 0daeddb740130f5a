import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { fold } from '../../src-shared/campaign/fold.ts';
import { nextStep } from '../../src-shared/campaign/progress.ts';
import { type App, startApp } from '../support/app.ts';
import { messageIn, missingFrom, RUN, type Scenario } from './harness.ts';

async function atRest(app: App, campaign: string) {
  for (;;) {
    const { entries, running } = await (await app.fetch(`/api/campaigns/${campaign}`)).json();
    if (!running) return { entries, state: fold(entries) };
    await sleep(20);
  }
}

async function atFirstReview(app: App) {
  const { campaign } = await (
    await app.post('/campaigns', { problem: loadProblem('paper-benchmark') })
  ).json();
  return { campaign, ...(await atRest(app, campaign)) };
}

/** Reads one message of the stream and hangs up. */
async function oneUpdate(app: App, campaign: string, after: number) {
  const response = await app.fetch(`/api/campaigns/${campaign}/stream?after=${after}`);
  let text = '';
  for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
    text += chunk;
    if (text.includes('\n\n')) break;
  }
  return JSON.parse(text.slice('data: '.length, text.indexOf('\n\n')));
}

export const rivals: Scenario[] = [
  {
    name: 'two processes on one campaign',
    cause: /Another Foilwright process/,
    async run(site) {
      const { campaign } = await site.json([...RUN, '--iterations', '0']);
      const unbroken = await site.json([...RUN, '--iterations', '40'], {
        FOILWRIGHT_HOME: join(site.folder, 'unbroken'),
      });
      const both = await Promise.all([1, 2].map(() => site.cli(['resume', campaign, '--extend', '40'])));
      return {
        lost: missingFrom(await site.history(campaign), unbroken.history),
        message: both.map(messageIn).join(''),
      };
    },
  },
  {
    name: 'two windows answering one review',
    cause: /another window/,
    async run(site) {
      await using app = await startApp(site.env);
      const { campaign, state } = await atFirstReview(app);
      const edits = [8, 18].map((t) => ({ region: { t: { min: t, max: t } } }));
      const replies = await Promise.all(
        edits.map((edit) => app.post(`/campaigns/${campaign}/answer`, { review: state.seq, edit })),
      );
      const { observations } = (await atRest(app, campaign)).state;
      const heard = edits.filter((_, place) => replies[place].ok).map(({ region }) => region.t.min);
      const solved = observations.slice(5).map(({ design }) => design.t);
      return {
        lost: missingFrom(solved, heard),
        message: (await replies.find(({ ok }) => !ok)?.json())?.error,
      };
    },
  },
  {
    name: 'a dropped event stream',
    async run(site) {
      await using app = await startApp(site.env);
      const { campaign, entries, state } = await atFirstReview(app);
      await app.post(`/campaigns/${campaign}/answer`, { review: state.seq, unattended: 99 });
      let drops = 0;
      for (; nextStep(fold(entries)) !== 'finished' && drops < 5000; drops++) {
        entries.push(...(await oneUpdate(app, campaign, entries.length)).entries);
        await sleep(20);
      }
      const whole = await atRest(app, campaign);
      return { lost: missingFrom(entries, whole.entries), message: `dropped and taken up ${drops} times` };
    },
  },
];
