import { Hono } from 'hono';
import { z } from 'zod';
import { textSchema } from '../../../src-shared/campaign/method.ts';
import { beliefOf } from '../../../src-shared/campaign/rounds.ts';
import type { Round } from '../../../src-shared/campaign/state.ts';
import type { Consultation, LanguageAdvisor } from '../../advisor/contract.ts';
import { consultation } from '../../campaign/consult.ts';
import { latestFit } from '../../campaign/iteration.ts';
import type { CampaignLog } from '../../campaign/log.ts';
import { input } from '../input.ts';
import type { Services } from '../services.ts';

const textInput = z.strictObject({ text: textSchema.trim().min(1) });

/** The loop's knowledge ends at the last closed round, while a question is about the one on screen. */
function including(round: Round | undefined, lent: Consultation): Consultation {
  if (!round) return lent;
  return { ...lent, known: { ...lent.known, previousBelief: beliefOf(round) } };
}

/** Calls to Claude that the expert makes outside the loop. They are logged and count against the cap. */
export function consultingRoutes(services: Services) {
  const consult = <Result>(
    id: string,
    work: (claude: LanguageAdvisor, lent: Consultation, log: CampaignLog) => Promise<Result>,
  ): Promise<Result> =>
    services.driver.aside(id, async (run) =>
      work(await run.claude(), consultation(run, latestFit(run.log)), run.log),
    );
  return new Hono()
    .basePath('/campaigns/:id')
    .post('/region-from-text', input('json', textInput), async (context) => {
      const { text } = context.req.valid('json');
      const region = await consult(context.req.param('id'), (claude, lent) =>
        claude.regionFromText(lent, text),
      );
      return context.json({ region });
    })
    .post('/questions', input('json', textInput), async (context) => {
      const { text: question } = context.req.valid('json');
      await consult(context.req.param('id'), async (claude, lent, log) => {
        const { rounds, questions } = log.state;
        const answer = await claude.answer(including(rounds.at(-1), lent), question, questions);
        log.append({ type: 'question-answered', question, answer });
      });
      return context.json({});
    });
}
