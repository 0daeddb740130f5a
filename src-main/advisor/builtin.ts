import { uniq } from 'es-toolkit';
import type { Knowledge } from '../../src-shared/campaign/observation.ts';
import type { Advisor } from './contract.ts';
import { findings } from './findings.ts';
import { paragraphs } from './question.ts';

const KEPT_HEADING = 'Your own words, which the built-in advisor keeps but does not read:';

/** Puts the surrogate's view into words. It is no language model, so it costs nothing and repeats exactly. */
export const builtinAdvisor: Advisor = {
  async advise({ known, survey }) {
    const view = await survey();
    const found = findings(known, view);
    const kept = expertWords(known);
    return {
      hypothesis: paragraphs(...found.map(({ text }) => text), kept && `${KEPT_HEADING}\n${kept}`),
      region: view.region,
      cites: uniq(found.flatMap(({ cites }) => cites.map(({ index }) => index))),
      advisor: 'builtin',
      model: null,
    };
  },
  predict: async () => null,
};

/**
 * What the expert has written, at the last review or before. Paragraphs of this advisor's that an edit
 * left standing are dropped: their figures go stale, and they would pile up with every edit.
 */
function expertWords({ previousBelief, previousAdvice }: Knowledge): string {
  if (!previousBelief) return '';
  const { hypothesis, expertHypothesis } = previousBelief;
  if (!expertHypothesis) return hypothesis.split(`${KEPT_HEADING}\n`)[1] ?? '';
  const written =
    previousAdvice?.advisor === 'builtin' ? previousAdvice.hypothesis.split(KEPT_HEADING)[0] : '';
  return [...written.split('\n\n').filter(Boolean), KEPT_HEADING]
    .reduce((text, paragraph) => withoutParagraph(text, paragraph), hypothesis)
    .trim();
}

function withoutParagraph(text: string, paragraph: string): string {
  const [before, ...after] = text.split(paragraph);
  return before + after.map((part) => part.trimStart()).join('');
}
