import { z } from 'zod';
import { isTopology } from '../../src-shared/campaign/method.ts';
import type { Knowledge } from '../../src-shared/campaign/observation.ts';
import { topologyNodes } from '../../src-shared/campaign/topology.ts';
import { askClaude } from './ask.ts';
import {
  AdvisorError,
  type ClaudeConnection,
  type Connect,
  type Consultation,
  type LanguageAdvisor,
} from './contract.ts';
import type { Ask } from './question.ts';
import { callService } from './service.ts';
import { answerQuestion, translateToRegion } from './tasks/expert.ts';
import { predictDesigns } from './tasks/predict.ts';
import { runTopology } from './tasks/starts.ts';
import { updateHypothesis } from './tasks/update.ts';
import { type Vocabulary, vocabularyOf } from './vocabulary.ts';

export function claudeAdvisor(given: Connect | ClaudeConnection): LanguageAdvisor {
  const connect = typeof given === 'function' ? given : async () => given;
  function prepare(consultation: Consultation): [Ask, Vocabulary, Knowledge] {
    const { known } = consultation;
    const vocabulary = vocabularyOf(known.problem, known.method);
    return [askClaude(connect, consultation, vocabulary.system), vocabulary, known];
  }

  return {
    advise: (consultation) => updateHypothesis(...prepare(consultation)),
    predict: (consultation, belief, designs) => predictDesigns(...prepare(consultation), belief, designs),
    regionFromText: (consultation, text) => translateToRegion(...prepare(consultation), text),
    answer: (consultation, question, earlier = []) =>
      answerQuestion(...prepare(consultation), question, earlier),
    proposeStarts(consultation, count) {
      const [ask, vocabulary, { method }] = prepare(consultation);
      const nodes = topologyNodes(isTopology(method.init) ? method.init : 'single');
      return runTopology(ask, vocabulary, nodes, count, method.roles);
    },
  };
}

const modelListSchema = z.array(z.object({ id: z.string() })).min(1);

/** The models that this key can use and that give structured output, newest first. */
export async function listModels(connection: ClaudeConnection): Promise<{ id: string; name: string }[]> {
  const { data: models } = await callService(
    async () => connection,
    {},
    (client) => client.models.list({ limit: 1000 }),
  );
  if (!modelListSchema.safeParse(models).success)
    throw new AdvisorError('The server did not answer as Claude does. Check the base URL in Settings.');
  return models
    .filter(
      (model) => model.lifecycle !== 'retired' && model.capabilities?.structured_outputs?.supported !== false,
    )
    .map((model) => ({ id: model.id, name: model.display_name }));
}
