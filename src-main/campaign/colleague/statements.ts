import { pick } from 'es-toolkit';
import { z } from 'zod';
import { applyChange } from '../../../src-shared/brief-change/apply.ts';
import { type BriefChange, briefChangeSchema } from '../../../src-shared/brief-change/schema.ts';
import { briefOf, type CampaignState } from '../../../src-shared/campaign/state.ts';
import {
  effectSchema,
  MOST_EFFECTS,
  type Statement,
  statementSchema,
} from '../../../src-shared/claims/claim.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { formatCount } from '../../../src-shared/format.ts';
import { changeInWords, describeChange } from '../../../src-shared/problem/describe-change.ts';
import { designNamed } from './desk.ts';

export const nameInput = z.string().max(20);
/** A model counts points from 1, as people do. */
export const pointInput = z.int().min(1);
export const changeInput = briefChangeSchema.partial();

export const moveInput = statementSchema.pick({ lever: true, amount: true });

const effectInput = effectSchema.pick({ measure: true, way: true }).extend({
  point: pointInput.optional().describe('Not for the objective'),
  at: z.number().optional().describe("The CL or angle along the point's band. Without it, the band's mean"),
});

export const claimInput = moveInput.extend({
  from: nameInput.describe('The solved design that is changed'),
  effects: z
    .array(effectInput)
    .min(1)
    .max(MOST_EFFECTS)
    .describe('Every one must hold. Transition goes up as it moves aft'),
  reason: statementSchema.shape.reason.unwrap().describe('Why, in one sentence'),
});

export function pointIndex({ problem }: CampaignState, point: number): number {
  if (point <= problem.points.length) return point - 1;
  throw new UserError(`This problem has only ${formatCount(problem.points.length, 'point')}.`);
}

/** Empty where it changes nothing. */
export function wordsFor(state: CampaignState, change: BriefChange): string {
  const brief = briefOf(state);
  return describeChange(brief, applyChange(brief, change)).map(changeInWords).join('; ');
}

export function statementFrom(
  state: CampaignState,
  { from, effects, ...stated }: z.infer<typeof claimInput>,
): Statement {
  const { subject } = designNamed(state, from);
  if (typeof subject !== 'number') throw new UserError('A claim is about a solved design, such as "#3".');
  return {
    ...stated,
    from: subject,
    effects: effects.map(({ point, ...effect }) =>
      effect.measure === 'objective'
        ? pick(effect, ['measure', 'way'])
        : { ...effect, ...(point && { point: point - 1 }) },
    ),
  };
}
