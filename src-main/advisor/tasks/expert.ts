import { z } from 'zod';
import { observationAt } from '../../../src-shared/campaign/designs.ts';
import type { Knowledge } from '../../../src-shared/campaign/observation.ts';
import type { Region } from '../../../src-shared/problem/region.ts';
import type { Exchange } from '../contract.ts';
import { digest } from '../digest.ts';
import { describeBelief, describeObservations } from '../evidence.ts';
import { type Ask, paragraphs, requireText, tagged } from '../question.ts';
import { REGION_FORM, readRegion, regionReplySchema } from '../region.ts';
import type { Vocabulary } from '../vocabulary.ts';

const RECALLED_EXCHANGES = 4;

/** The observations, among them any that the expert's text names by number. */
function observationsFor(vocabulary: Vocabulary, known: Knowledge, text: string): string {
  const named = [...text.matchAll(/#(\d+)/g)].flatMap(
    ([, number]) => observationAt(known, +number - 1) ?? [],
  );
  return describeObservations(vocabulary, known, digest(known, named));
}

export function translateToRegion(
  ask: Ask,
  vocabulary: Vocabulary,
  known: Knowledge,
  text: string,
): Promise<Region> {
  return ask({
    purpose: 'region',
    prompt: paragraphs(
      observationsFor(vocabulary, known, text),
      `These are the expert's own words:\n${tagged('expert_hypothesis', text)}`,
      `Give the region that the expert means, even if you would search elsewhere. Keep stated numbers exactly, as far as the ranges allow, and leave free what the text does not restrict. ${REGION_FORM}`,
    ),
    schema: z.object({ region: regionReplySchema(vocabulary) }),
    read: ({ region }) => readRegion(vocabulary, region),
  });
}

export function answerQuestion(
  ask: Ask,
  vocabulary: Vocabulary,
  known: Knowledge,
  question: string,
  earlier: Exchange[],
): Promise<string> {
  const recalled = earlier
    .slice(-RECALLED_EXCHANGES)
    .flatMap((each) => [tagged('earlier_question', each.question), tagged('earlier_answer', each.answer)]);
  return ask({
    purpose: 'question',
    prompt: paragraphs(
      observationsFor(vocabulary, known, question),
      describeBelief(vocabulary, known),
      recalled.length > 0 &&
        `The expert's last questions and your answers, oldest first:\n${recalled.join('\n')}`,
      `The expert asks:\n${tagged('expert_question', question)}`,
      'Answer briefly, in plain text without markup. Name observations by their #, and say so where the data do not settle the question.',
    ),
    schema: z.object({ answer: z.string() }),
    read: ({ answer }) => requireText('answer', answer),
  });
}
