import { z } from 'zod';
import type { Knowledge } from '../../../src-shared/campaign/observation.ts';
import type { Region } from '../../../src-shared/problem/region.ts';
import { digest } from '../digest.ts';
import { describeBelief, describeObservations } from '../evidence.ts';
import { type Ask, paragraphs, requireText, tagged } from '../question.ts';
import { REGION_FORM, readRegion, regionReplySchema } from '../region.ts';
import type { Vocabulary } from '../vocabulary.ts';

/** The observations, among them any that the expert's text names by number. */
function observationsFor(vocabulary: Vocabulary, known: Knowledge, text: string): string {
  const named = [...text.matchAll(/#(\d+)/g)].flatMap(([, number]) => known.observations[+number - 1] ?? []);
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
): Promise<string> {
  return ask({
    purpose: 'question',
    prompt: paragraphs(
      observationsFor(vocabulary, known, question),
      describeBelief(vocabulary, known),
      `The expert asks:\n${tagged('expert_question', question)}`,
      'Answer briefly, in plain text without markup. Name observations by their #, and say so where the data do not settle the question.',
    ),
    schema: z.object({ answer: z.string() }),
    read: ({ answer }) => requireText('answer', answer),
  });
}
