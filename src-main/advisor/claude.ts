import { z } from 'zod';
import { isTopology } from '../../src-shared/campaign/method.ts';
import type { Knowledge } from '../../src-shared/campaign/observation.ts';
import { topologyNodes } from '../../src-shared/campaign/topology.ts';
import { askClaude } from './ask.ts';
import { openClient } from './client.ts';
import {
  AdvisorError,
  type ClaudeConnection,
  type Connect,
  type Consultation,
  type LanguageAdvisor,
} from './contract.ts';
import { failureOf, NOT_CLAUDE } from './failure.ts';
import type { Ask } from './question.ts';
import { answerQuestion, translateToRegion } from './tasks/expert.ts';
import { predictDesigns } from './tasks/predict.ts';
import { runTopology } from './tasks/starts.ts';
import { updateHypothesis } from './tasks/update.ts';
import { takeTurn } from './turn.ts';
import { type Vocabulary, vocabularyOf } from './vocabulary.ts';

export function claudeAdvisor(connect: Connect): LanguageAdvisor {
  function prepare(consultation: Consultation): [Ask, Vocabulary, Knowledge] {
    const { known } = consultation;
    const vocabulary = vocabularyOf(known.problem, known.method);
    return [askClaude(connect, consultation, vocabulary.system, known.iteration), vocabulary, known];
  }

  return {
    advise: (consultation) => updateHypothesis(...prepare(consultation)),
    predict: (consultation, belief, designs) => predictDesigns(...prepare(consultation), belief, designs),
    takeTurn: (caller, conversation) => takeTurn(connect, caller, conversation),
    regionFromText: (consultation, text) => translateToRegion(...prepare(consultation), text),
    answer: (consultation, question, earlier = [], brief = consultation.known.problem) =>
      answerQuestion(...prepare(consultation), question, earlier, brief),
    proposeStarts(consultation, count) {
      const [ask, vocabulary, { method }] = prepare(consultation);
      const nodes = topologyNodes(isTopology(method.init) ? method.init : 'single');
      return runTopology(ask, vocabulary, nodes, count, method.roles);
    },
  };
}

/** Someone is watching this request, and it asks for no thought. */
const LIST_TIMEOUT_SECONDS = 30;
const modelListSchema = z.array(z.object({ id: z.string() })).min(1);

/** The models that this key can use and that give structured output, newest first. */
export async function listModels(connection: ClaudeConnection): Promise<{ id: string; name: string }[]> {
  const timeoutSeconds = Math.min(connection.timeoutSeconds, LIST_TIMEOUT_SECONDS);
  const client = openClient({ ...connection, timeoutSeconds });
  const { data: models } = await client.sdk.models
    .list({ limit: 1000 })
    .catch((error: unknown) => {
      throw new AdvisorError(failureOf(error, client).message);
    })
    .finally(client.close);
  if (!modelListSchema.safeParse(models).success) throw new AdvisorError(NOT_CLAUDE);
  return models
    .filter(
      (model) => model.lifecycle !== 'retired' && model.capabilities?.structured_outputs?.supported !== false,
    )
    .map((model) => ({ id: model.id, name: model.display_name }));
}
