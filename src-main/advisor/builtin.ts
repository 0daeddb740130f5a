import { takeWhile, uniq } from 'es-toolkit';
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
  const lines = previousBelief.hypothesis.split('\n');
  if (!previousBelief.expertHypothesis) {
    return lines.includes(KEPT_HEADING) ? lines.slice(lines.indexOf(KEPT_HEADING) + 1).join('\n') : '';
  }
  const proposed = previousAdvice?.advisor === 'builtin' ? previousAdvice.hypothesis.split('\n') : [];
  const own = new Set([
    ...takeWhile(proposed, (line) => line !== KEPT_HEADING).filter(Boolean),
    KEPT_HEADING,
  ]);
  return lines
    .filter((line, place) => !own.has(line === '' ? lines[place - 1] : line))
    .join('\n')
    .trimEnd();
}
