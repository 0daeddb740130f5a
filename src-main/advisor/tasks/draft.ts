import { z } from 'zod';
import { plainNacaName } from '../../../src-shared/airfoil/naca.ts';
import type { NamedSection } from '../../../src-shared/airfoil/section.ts';
import { draftWith } from '../../../src-shared/brief-change/apply.ts';
import { workOut } from '../../../src-shared/brief-change/arithmetic.ts';
import { CHANGE_GUIDE, describeBrief } from '../../../src-shared/brief-change/guide.ts';
import { briefChangeSchema } from '../../../src-shared/brief-change/schema.ts';
import { describeWorkings } from '../../../src-shared/brief-change/workings.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { oneLine, quoted } from '../../../src-shared/formats/text.ts';
import { FAMILIES } from '../../../src-shared/problem/families.ts';
import { DEFAULT_CST_ORDER, MAX_NAME_LENGTH, type Problem } from '../../../src-shared/problem/schema.ts';
import { type Ask, paragraphs, ReplyFault, tagged, usable } from '../question.ts';

/** As the templates have it. */
const BUDGET = { initial: 5, iterations: 40 };
const MOST_ASSUMPTIONS = 20;

export interface Description {
  text: string;
  /** The user's own section, in place of one that the model would choose. */
  baseline?: NamedSection;
}

export interface DraftedProblem {
  problem: Problem;
  /** What the model took for granted, in its own words. */
  assumptions: string[];
  /** What the program worked out, and from what. */
  workings: string[];
}

/** No field can hold a path or a program: the baseline is a NACA name, and the evaluator is not asked for. */
const replySchema = z.object({
  name: z.string().max(MAX_NAME_LENGTH),
  baseline: z.string(),
  symmetric: z.boolean(),
  trailingEdgeGap: z.string().max(200),
  change: briefChangeSchema,
  assumptions: z.array(z.string().max(1000)).max(MOST_ASSUMPTIONS),
});

const TASK = `You turn a designer's description into the brief for an airfoil optimization: a free-form section that starts from a baseline and is solved by XFOIL. The designer will check it on a form before anything runs.
- "name": a short title. "baseline": a four- or five-digit NACA section that suits the job and nearly meets its limits, such as naca2412. "symmetric" holds every design to mirrored surfaces. "trailingEdgeGap": its share of the chord, or "" for the baseline's own.
- "change" fills in a brief that has no points or limits, and the objective min-drag. Add each point with like "". Where the description states a point's Re, set re and give it no duty; otherwise give it a duty, and never set re. Give it cl, alpha or alphaOf unless it has a duty with a loading.
- Use two or three points with bands, or one point where a single condition is asked for. Between them they take in every condition that is described. Every lift must be one that the baseline can reach well short of its stall. For a wing whose speeds are not given, guess two for the duty and then set the band of cl: Re sqrt(CL) rests on chord and loading alone.
- Keep every stated figure and wish. Add the few limits without which the optimum would be of no use, as the templates do: depth for the structure, the stall, the moment, reversals of curvature. None may contradict what was asked.
- "assumptions": one short sentence, in the description's language, for each thing that you guessed or added, the weightiest first, and for each wish that you had to leave out. Give no Re or CL that the calculator is to find. You cannot open files, choose a solver or run programs; the designer can, on the form.
- If the text describes nothing that has a foil section, add no points, and say in one assumption what you would need to know.`;

/** The fixed prefix of a request for a draft. */
export function draftingPrompt(examples: { problem: Problem }[]): string {
  const shown = examples.flatMap(({ problem }) =>
    FAMILIES[problem.shape.family].freeForm
      ? `${problem.name}. ${problem.description}\n${describeBrief(problem)}`
      : [],
  );
  return paragraphs(
    TASK,
    CHANGE_GUIDE,
    `Sound briefs for some usual jobs, to follow in kind and not in their figures:\n${tagged('templates', shown.join('\n'))}`,
  );
}

function problemOf(reply: z.infer<typeof replySchema>, description: Description): Problem {
  const { name, symmetric, trailingEdgeGap, change } = reply;
  const baseline = description.baseline ?? plainNacaName(reply.baseline);
  if (!baseline) throw new ReplyFault(`the baseline ${quoted(reply.baseline)} is no NACA name`);
  const blank: Problem = {
    name: oneLine(name) || 'My airfoil',
    description: description.text,
    shape: {
      family: 'cst',
      baseline,
      order: DEFAULT_CST_ORDER,
      ...(symmetric && { symmetric }),
      ...(trailingEdgeGap.trim() && { trailingEdgeGap: workOut(trailingEdgeGap) }),
    },
    points: [],
    objective: 'min-drag',
    constraints: { buildable: true },
    evaluator: 'xfoil',
    budget: BUDGET,
  };
  return draftWith(blank, change);
}

export async function draftProblem(ask: Ask, description: Description): Promise<DraftedProblem> {
  const { text, baseline } = description;
  const { problem, ...notes } = await ask({
    purpose: 'draft',
    prompt: paragraphs(
      tagged('description', text),
      baseline &&
        `The baseline is the designer's own section, ${quoted(baseline.name)}, so leave that field "".`,
    ),
    schema: replySchema,
    read: (reply) => ({
      problem:
        reply.change.addPoints.length > 0 ? usable('its brief', () => problemOf(reply, description)) : null,
      assumptions: reply.assumptions.map(oneLine).filter(Boolean),
      workings: usable('its brief', () => describeWorkings(reply.change)),
    }),
  });
  if (!problem)
    throw new UserError(['Claude found no job in the description.', ...notes.assumptions].join(' '));
  return { problem, ...notes };
}
