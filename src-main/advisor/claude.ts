import { isTopology } from '../../src-shared/campaign/method.ts';
import type { Knowledge } from '../../src-shared/campaign/observation.ts';
import { topologyNodes } from '../../src-shared/campaign/topology.ts';
import { askClaude } from './ask.ts';
import type { ClaudeConnection, Consultation, LanguageAdvisor } from './contract.ts';
import type { Ask } from './question.ts';
import { callService } from './service.ts';
import { answerQuestion, translateToRegion } from './tasks/expert.ts';
import { predictDesigns } from './tasks/predict.ts';
import { runTopology } from './tasks/starts.ts';
import { updateHypothesis } from './tasks/update.ts';
import { type Vocabulary, vocabularyOf } from './vocabulary.ts';

export function claudeAdvisor(connection: ClaudeConnection): LanguageAdvisor {
  function prepare(consultation: Consultation): [Ask, Vocabulary, Knowledge] {
    const { known } = consultation;
    const vocabulary = vocabularyOf(known.problem, known.method);
    return [askClaude(connection, consultation, vocabulary.system), vocabulary, known];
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

/** The models that this key can use and that give structured output, newest first. */
export async function listModels(connection: ClaudeConnection): Promise<{ id: string; name: string }[]> {
  const { data: models } = await callService(connection, {}, (client) => client.models.list({ limit: 1000 }));
  return models
    .filter(
      (model) => model.lifecycle !== 'retired' && model.capabilities?.structured_outputs?.supported !== false,
    )
    .map((model) => ({ id: model.id, name: model.display_name }));
}
