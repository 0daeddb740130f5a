import { uniq } from 'es-toolkit';
import { ownWords } from '../../src-shared/campaign/rounds.ts';
import type { Advisor } from './contract.ts';
import { findings } from './findings.ts';
import { paragraphs } from './question.ts';

const KEPT_HEADING = 'Your own words, which the built-in advisor keeps but does not read:';

/** Puts the surrogate's view into words. It is no language model, so it costs nothing and repeats exactly. */
export const builtinAdvisor: Advisor = {
  async advise({ known, survey }) {
    const view = await survey();
    const found = findings(known, view);
    const kept = ownWords(known);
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
