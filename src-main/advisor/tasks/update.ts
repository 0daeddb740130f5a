import { uniq } from 'es-toolkit';
import { z } from 'zod';
import type { Advice } from '../../../src-shared/campaign/advice.ts';
import { observationAt } from '../../../src-shared/campaign/designs.ts';
import type { Knowledge } from '../../../src-shared/campaign/observation.ts';
import { ownWords } from '../../../src-shared/campaign/rounds.ts';
import { digest } from '../digest.ts';
import { describeBelief, describeObservations } from '../evidence.ts';
import { type Ask, paragraphs, ReplyFault, requireText } from '../question.ts';
import { REGION_FORM, readRegion, regionReplySchema } from '../region.ts';
import type { Vocabulary } from '../vocabulary.ts';

export function updateHypothesis(ask: Ask, vocabulary: Vocabulary, known: Knowledge): Promise<Advice> {
  const { previousBelief, observations } = known;
  const edited = ownWords(known) !== '' || previousBelief?.expertRegion;
  return ask({
    purpose: 'update',
    slot: 'update',
    prompt: paragraphs(
      describeObservations(vocabulary, known, digest(known)),
      describeBelief(vocabulary, known),
      `${previousBelief ? 'Update the' : 'Write a first'} hypothesis: in at most 120 words of plain prose, say where the best ${vocabulary.objective} lies, what the evidence is and what is still untested. Under cites, give the # of each observation that it rests on.`,
      edited && "Carry the expert's points forward. Where the data contradict one, say so plainly.",
      `Then give the region to search next. It must hold designs that have not been evaluated. ${REGION_FORM}`,
    ),
    schema: z.object({
      hypothesis: z.string(),
      cites: z.array(z.number()),
      region: regionReplySchema(vocabulary),
    }),
    read({ hypothesis, cites, region }, model): Advice {
      const stray = cites.find((number) => !observationAt({ observations }, number - 1));
      if (stray !== undefined) throw new ReplyFault(`it cites #${stray}, and there is no such observation`);
      return {
        hypothesis: requireText('hypothesis', hypothesis),
        region: readRegion(vocabulary, region),
        cites: uniq(cites).map((number) => number - 1),
        advisor: 'claude',
        model,
      };
    },
  });
}
