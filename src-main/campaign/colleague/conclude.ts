import { attempt, isEqual, uniqBy, uniqWith } from 'es-toolkit';
import { z } from 'zod';
import { NO_CHANGE, type Proposal } from '../../../src-shared/brief-change/schema.ts';
import type { Conclusion } from '../../../src-shared/campaign/deliberation.ts';
import { problemInForce } from '../../../src-shared/campaign/lock.ts';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { messageOf, UserError } from '../../../src-shared/errors.ts';
import { parseInput } from '../../../src-shared/formats/issues.ts';
import type { Design } from '../../../src-shared/problem/design.ts';
import type { Region } from '../../../src-shared/problem/region.ts';
import type { ToolDefinition } from '../../advisor/conversation.ts';
import { markUntraced, untracedFigures } from '../../advisor/figures.ts';
import { paragraphs } from '../../advisor/question.ts';
import { readRegion } from '../../advisor/region.ts';
import { vocabularyOf } from '../../advisor/vocabulary.ts';
import { testable } from '../claims.ts';
import { testsSince } from './allowance.ts';
import { type Desk, designNamed, latestDeliberation, whyNoOption } from './desk.ts';
import { forecastIdeas } from './ideas.ts';
import { changeInput, claimInput, nameInput, statementFrom, wordsFor } from './statements.ts';

const MOST = { claims: 3, designs: 3, bounds: 12 };

const FIGURES_FAULT = 'The hypothesis or a reason has figures that you were not given';

const prose = (longest: number): z.ZodString => z.string().trim().min(1).max(longest);
const reason = prose(600).describe('For the expert, in one sentence');

const schema = z.object({
  hypothesis: prose(3000).describe(
    'For the expert, in at most 120 words of plain prose: what holds the best back, why, and what should be done. Leave out the names of drafts',
  ),
  claims: z
    .array(claimInput)
    .max(MOST.claims)
    .optional()
    .describe(
      'Those that the hypothesis rests on and that are still untested. The ones that you tested are added for you',
    ),
  designs: z
    .array(z.object({ draft: nameInput, reason }))
    .max(MOST.designs)
    .optional()
    .describe('Drafts that are worth solving, your favourite first. Leave it empty unless one is promising'),
  region: z
    .array(z.object({ parameter: z.string().max(100), min: z.number(), max: z.number() }))
    .max(MOST.bounds)
    .optional()
    .describe('Bounds on those of the parameters that you have a view on'),
  briefChange: z
    .object({ change: changeInput, reason })
    .optional()
    .describe('Only where the expert would want it'),
});
type Input = z.infer<typeof schema>;

export const CONCLUDE: ToolDefinition = {
  name: 'conclude',
  description:
    'Hands your conclusion to the expert and ends your work. Call it alone, once you have the results that it rests on.',
  schema,
};

function draftNamed(state: CampaignState, name: string): Design {
  const { subject, design } = designNamed(state, name);
  if (subject !== null || !design) throw new UserError('Only a draft can be offered.');
  const barred = whyNoOption(state, design);
  if (barred) throw new UserError(`${name} cannot be an option: ${barred}.`);
  return design;
}

function boundsFrom(
  state: CampaignState,
  { parameter, ...bounds }: NonNullable<Input['region']>[number],
): Region {
  const vocabulary = vocabularyOf(problemInForce(state), state.method);
  const parameters = vocabulary.parameters.filter(({ name }) => name === parameter);
  if (parameters.length === 0)
    throw new UserError(`A region bounds only ${vocabulary.parameters.map(({ name }) => name).join(', ')}.`);
  return readRegion({ ...vocabulary, parameters }, { [parameter]: bounds });
}

function proposalFrom(state: CampaignState, stated: NonNullable<Input['briefChange']>): Proposal {
  const change = { ...NO_CHANGE, ...stated.change };
  if (wordsFor(state, change) === '') throw new UserError('It changes nothing.');
  return { change, reason: stated.reason, words: null };
}

function wasToldOfFigures(state: CampaignState): boolean {
  return latestDeliberation(state).turns.some(({ calls }) =>
    calls.some(({ failed, result }) => failed && result.includes(FIGURES_FAULT)),
  );
}

interface Terms {
  model: string;
  /** All that the model has been sent. */
  sources: string[];
  /** With no turn left to mend it, what is sound of a conclusion is taken. */
  isFinal: boolean;
}

/** Checks a conclusion. What it throws, the model is told. */
export async function readConclusion(
  desk: Desk,
  input: unknown,
  { model, sources, isFinal }: Terms,
): Promise<{ conclusion: Conclusion; proposal?: Proposal }> {
  const { hypothesis, ...stated } = parseInput(schema, input);
  const fit = await desk.fit();
  const { state } = desk.log;
  const faults: string[] = [];
  const sound = <Item, Read>(field: string, items: Item[] | undefined, read: (item: Item) => Read): Read[] =>
    (items ?? []).flatMap((item, place) => {
      const [fault, value] = attempt(() => read(item));
      if (fault) faults.push(`${field} ${place + 1}: ${messageOf(fault)}`);
      return fault ? [] : [value as Read];
    });

  const claims = sound(
    'Claim',
    stated.claims,
    (claim) => testable(state, statementFrom(state, claim), 'claude').claim,
  );
  const designs = sound('Design', stated.designs, ({ draft, reason }) => ({
    design: draftNamed(state, draft),
    reason,
  }));
  const bounds = sound('Bound', stated.region, (each) => boundsFrom(state, each));
  const [proposal] = sound('Change', stated.briefChange && [stated.briefChange], (each) =>
    proposalFrom(state, each),
  );
  const reasons = [...designs, ...claims, proposal].map((each) => each?.reason);
  // A proposed bound is Claude's own to choose, and so to name.
  const given = proposal ? [...sources, wordsFor(state, proposal.change)] : sources;
  const marked = <Item extends { reason: string }>(item: Item): Item => ({
    ...item,
    reason: markUntraced(item.reason, given),
  });
  const untraced = untracedFigures(paragraphs(hypothesis, ...reasons), given);
  if (untraced.length > 0 && !wasToldOfFigures(state))
    faults.push(
      `${FIGURES_FAULT}: ${untraced.join(', ')}. Quote those that you were, with "% c" for a share of the chord, or use words.`,
    );
  if (faults.length > 0 && !isFinal)
    throw new UserError(`${faults.join('\n')}\nMend that, and conclude again.`);

  const tested = testsSince(state, latestDeliberation(state).seq).map(({ claim }) => claim);
  const distinct = uniqWith(designs, (one, other) => isEqual(one.design, other.design));
  return {
    conclusion: {
      hypothesis,
      untraced,
      claims: uniqBy([...tested, ...claims], ({ from, text }) => `${from} ${text}`),
      region: Object.assign({}, ...bounds),
      ideas: await forecastIdeas(desk, fit, distinct.map(marked)),
      model,
    },
    proposal: proposal && marked(proposal),
  };
}
