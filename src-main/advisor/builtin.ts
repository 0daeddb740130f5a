import { uniq } from 'es-toolkit';
import { isColleague } from '../../src-shared/campaign/colleague.ts';
import { observationAt } from '../../src-shared/campaign/designs.ts';
import type { Survey } from '../../src-shared/campaign/forecast.ts';
import type { Knowledge } from '../../src-shared/campaign/observation.ts';
import { ownWords } from '../../src-shared/campaign/rounds.ts';
import type { Claim } from '../../src-shared/claims/claim.ts';
import type { Advisor, Consultation } from './contract.ts';
import { type Finding, findings } from './findings.ts';
import { chooseClaims } from './free-form/claims.ts';
import { freeFormFindings } from './free-form/findings.ts';
import { paragraphs } from './question.ts';

function keptHeading(known: Knowledge): string {
  return `Your own words, which ${isColleague(known) ? 'Claude reads' : 'the built-in advisor keeps but does not read'}:`;
}

/** A free form is discussed by its flow, and any other shape by its variables. */
async function reasoning(
  { known, tests, closeLook }: Consultation,
  survey: Survey,
): Promise<{ found: Finding[]; claims: Claim[] }> {
  const subject = survey.subject === undefined ? null : observationAt(known, survey.subject);
  if (!subject) return { found: findings(known, survey), claims: [] };
  const [layers = null, trials = null] = await Promise.all([
    closeLook?.layers(subject.index),
    closeLook?.trials(),
  ]);
  return {
    found: freeFormFindings({ known, survey, tests, subject, layers, trials }),
    claims: trials ? chooseClaims(known, trials, tests) : [],
  };
}

/** Puts the results and the surrogate's view into words. It is no language model, so it costs nothing and repeats exactly. */
export const builtinAdvisor: Advisor = {
  async advise(consultation) {
    const survey = await consultation.survey();
    const { found, claims } = await reasoning(consultation, survey);
    const kept = ownWords(consultation.known);
    return {
      hypothesis: paragraphs(
        ...found.map(({ text }) => text),
        kept && `${keptHeading(consultation.known)}\n${kept}`,
      ),
      region: survey.region,
      cites: uniq(found.flatMap(({ cites }) => cites.map(({ index }) => index))),
      ...(claims.length > 0 && { claims }),
      advisor: 'builtin',
      model: null,
    };
  },
  predict: async () => null,
};
