import { deviation } from 'd3-array';
import { mean } from 'es-toolkit';
import { z } from 'zod';
import type { Belief } from '../../../src-shared/campaign/advice.ts';
import type { Estimate } from '../../../src-shared/campaign/forecast.ts';
import type { Method } from '../../../src-shared/campaign/method.ts';
import type { Knowledge, Observation } from '../../../src-shared/campaign/observation.ts';
import { strategyOf } from '../../../src-shared/campaign/strategy.ts';
import type { Design } from '../../../src-shared/problem/design.ts';
import { randomStream, shuffled } from '../../../src-shared/random.ts';
import { digest } from '../digest.ts';
import { describeBelief, describeObservations } from '../evidence.ts';
import { inParallel } from '../parallel.ts';
import { type Ask, paragraphs, type Question, ReplyFault, tagged } from '../question.ts';
import { designTable, type Vocabulary } from '../vocabulary.ts';

/** Three observations have only six orders, and two have only two. */
const SHUFFLE_ATTEMPTS = 100;
/** Far beyond any objective, and small enough that means and variances stay finite. */
const LARGEST_PREDICTION = 1e9;

const replySchema = z.object({ predictions: z.array(z.object({ id: z.number(), value: z.number() })) });

/** Where the advisor's error is learned from its record, it needs neither repeats nor single calls. */
export function predictionPlan(method: Method): { orderings: number; perDesign: boolean } {
  if (strategyOf(method).advice === 'earned') return { orderings: 1, perDesign: false };
  return { orderings: method.orderings, perDesign: method.predictions === 'per-design' };
}

/** The mean and sample standard deviation of predictions made with the observations in several orders. */
export async function predictDesigns(
  ask: Ask,
  vocabulary: Vocabulary,
  known: Knowledge,
  belief: Belief,
  designs: Design[],
): Promise<Estimate[]> {
  if (designs.length === 0) return [];
  const { orderings, perDesign } = predictionPlan(known.method);
  const batches = perDesign ? designs.map((design) => [design]) : [designs];
  const questions = distinctOrderings(known, orderings).flatMap((ordering) => {
    const evidence = paragraphs(
      describeObservations(vocabulary, known, ordering),
      describeBelief(vocabulary, known, belief),
    );
    return batches.map((batch) => {
      const question = predictionQuestion(vocabulary, batch);
      return perDesign
        ? { ...question, shared: evidence }
        : { ...question, prompt: paragraphs(evidence, question.prompt) };
    });
  });
  const replies = await inParallel((schedule) =>
    Promise.all(
      questions.map((question, place) => schedule(() => ask({ ...question, slot: String(place) }))),
    ),
  );
  const values = replies.flat();
  return designs.map((_, place) => {
    const samples = values.filter((_value, slot) => slot % designs.length === place);
    return { mean: mean(samples), sd: deviation(samples) ?? 0 };
  });
}

function distinctOrderings(known: Knowledge, count: number): Observation[][] {
  const shown = digest(known);
  const random = randomStream(known.method.seed, 'orderings', known.iteration);
  const used = new Set<string>();
  const key = (ordering: Observation[]): string => ordering.map(({ index }) => index).join();
  return Array.from({ length: count }, () => {
    let ordering = shuffled(shown, random);
    for (let attempt = 1; attempt < SHUFFLE_ATTEMPTS && used.has(key(ordering)); attempt++) {
      ordering = shuffled(shown, random);
    }
    used.add(key(ordering));
    return ordering;
  });
}

function predictionQuestion(
  vocabulary: Vocabulary,
  designs: Design[],
): Question<z.infer<typeof replySchema>, number[]> {
  return {
    purpose: 'predict',
    prompt: paragraphs(
      tagged('candidates', designTable(vocabulary, designs)),
      `Predict ${vocabulary.objective} for each candidate: one value for each id, your best estimate.`,
    ),
    schema: replySchema,
    read({ predictions }): number[] {
      const values = designs.map((_, place) => {
        const value = predictions.find(({ id }) => id === place + 1)?.value;
        if (value === undefined) throw new ReplyFault(`the prediction for id ${place + 1} is missing`);
        if (Math.abs(value) > LARGEST_PREDICTION) throw new ReplyFault(`the prediction ${value} is absurd`);
        return value;
      });
      if (predictions.length === designs.length) return values;
      throw new ReplyFault(`it has ${predictions.length} predictions for ${designs.length} candidates`);
    },
  };
}
