import { z } from 'zod';
import { applyChange } from '../../../src-shared/brief-change/apply.ts';
import { CHANGE_GUIDE } from '../../../src-shared/brief-change/guide.ts';
import { type BriefChange, briefChangeSchema } from '../../../src-shared/brief-change/schema.ts';
import { observationAt } from '../../../src-shared/campaign/designs.ts';
import type { Knowledge, Observation } from '../../../src-shared/campaign/observation.ts';
import { changeInWords, describeChange } from '../../../src-shared/problem/describe-change.ts';
import type { Region } from '../../../src-shared/problem/region.ts';
import type { Problem } from '../../../src-shared/problem/schema.ts';
import type { Answer, Exchange } from '../contract.ts';
import { digest } from '../digest.ts';
import { describeBelief, describeObservations } from '../evidence.ts';
import { markUntraced } from '../figures.ts';
import { describeJob } from '../job.ts';
import { type Ask, paragraphs, requireText, tagged, usable } from '../question.ts';
import { describeReadings } from '../readings.ts';
import { REGION_FORM, readRegion, regionReplySchema } from '../region.ts';
import type { Vocabulary } from '../vocabulary.ts';

const RECALLED_EXCHANGES = 4;

function namedIn(known: Knowledge, text: string): Observation[] {
  return [...text.matchAll(/#(\d+)/g)].flatMap(([, number]) => observationAt(known, +number - 1) ?? []);
}

/** The observations, among them any that the expert's text names by number. */
function observationsFor(vocabulary: Vocabulary, known: Knowledge, text: string): string {
  return describeObservations(vocabulary, known, digest(known, namedIn(known, text)));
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

const ANSWER_FORM =
  'Answer briefly, in plain text without markup. Name observations by their #, and say so where the data do not settle the question.';

const WISHES = `Where the expert states a need or a wish that the brief does not hold yet, give in "change" the least change that holds it, and say in at most three sentences how you read the words and what the expert should check. The program shows the difference, the sums and which design would lead, so leave those out. The expert accepts or refuses it: nothing is applied yet. Change nothing else, and leave every list empty for a question, an opinion or a guess about the flow. For a wish with no figure, or one that no measure states exactly, limit the nearest measure to what the baseline has, and say that you chose it: the expert can refuse. If a figure that only the expert can know is missing, such as the chord, or no measure comes near the wish, or it contradicts the brief, leave that wish out and say why.`;

/** Under the ablation the brief is hidden, so no change to it can be asked for. */
export function answerQuestion(
  ask: Ask,
  vocabulary: Vocabulary,
  known: Knowledge,
  question: string,
  earlier: Exchange[],
  brief: Problem,
): Promise<Answer> {
  const { informed } = vocabulary;
  const recalled = earlier
    .slice(-RECALLED_EXCHANGES)
    .flatMap((each) => [tagged('earlier_question', each.question), tagged('earlier_answer', each.answer)]);
  const answerSchema = z.object({ answer: z.string() });
  const changesOf = (change: BriefChange): string[] =>
    usable('its change to the brief', () => describeChange(brief, applyChange(brief, change))).map(
      changeInWords,
    );
  const shared = informed ? paragraphs(CHANGE_GUIDE, describeJob(brief)) : undefined;
  const evidence = paragraphs(
    observationsFor(vocabulary, known, question),
    informed && describeReadings(known, namedIn(known, question)),
    describeBelief(vocabulary, known),
  );
  // Claude's earlier answers are no source for a figure.
  const sources = [
    vocabulary.system,
    shared ?? '',
    evidence,
    question,
    ...earlier.map((each) => each.question),
  ];
  return ask<{ answer: string; change?: BriefChange }, Answer>({
    purpose: 'question',
    shared,
    prompt: paragraphs(
      evidence,
      recalled.length > 0 &&
        `The expert's last questions and your answers, oldest first:\n${recalled.join('\n')}`,
      `The expert asks:\n${tagged('expert_question', question)}`,
      ANSWER_FORM,
      informed && WISHES,
    ),
    schema: informed ? answerSchema.extend({ change: briefChangeSchema }) : answerSchema,
    read: ({ answer, change }) => {
      const changes = change ? changesOf(change) : [];
      return {
        answer: markUntraced(requireText('answer', answer), [...sources, ...changes]),
        change: change && changes.length > 0 ? change : null,
      };
    },
  });
}
