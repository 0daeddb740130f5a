import { Hono } from 'hono';
import { z } from 'zod';
import { editSchema } from '../../../src-shared/campaign/events.ts';
import type { Fit } from '../../../src-shared/campaign/forecast.ts';
import type { Knowledge } from '../../../src-shared/campaign/observation.ts';
import { knowledgeOf } from '../../../src-shared/campaign/rounds.ts';
import { exactDesign } from '../../../src-shared/campaign/typed-design.ts';
import { designSchema } from '../../../src-shared/problem/design.ts';
import { outputsRead } from '../../../src-shared/problem/needs.ts';
import { checkRegion, regionSchema } from '../../../src-shared/problem/region.ts';
import { problemSchema } from '../../../src-shared/problem/schema.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';
import { checkBrief } from '../../campaign/brief.ts';
import { latestFit, surrogateShortlist } from '../../campaign/iteration.ts';
import { roundUnderReview } from '../../campaign/review.ts';
import { bundledPrior } from '../../optimizer/prior/bundled.ts';
import { predictPolar } from '../../optimizer/prior/polar.ts';
import { input } from '../input.ts';
import { checkedSlice, revealSlice, sliceRequestSchema } from '../landscape.ts';
import type { Services } from '../services.ts';

/** The event as of which the surrogate is asked, so that replay shows each step as it was. */
const seq = z.int().positive();

/** What the surrogate and the prior say. None of it changes a campaign or calls a solver or a model. */
export function insightRoutes({ library, optimizer }: Services) {
  const surrogateAt = async (id: string, at: number): Promise<[Knowledge, Fit]> => {
    const log = library.read(id);
    const state = log.stateAt(at);
    const known = knowledgeOf(state);
    return [known, latestFit(log, state) ?? (await optimizer.fit(known))];
  };
  return new Hono()
    .basePath('/campaigns/:id')
    .post(
      '/preview',
      input(
        'json',
        z.strictObject({ review: z.int(), edit: editSchema.default({}), problem: problemSchema.optional() }),
      ),
      async (context) => {
        const { review, edit, problem } = context.req.valid('json');
        const log = library.read(context.req.param('id'));
        checkRegion(designSpace(log.state.problem), edit.region ?? {});
        if (problem) checkBrief(log.state, problem);
        return context.json(
          await surrogateShortlist(optimizer, log, roundUnderReview(log.state, review), edit, problem),
        );
      },
    )
    .post('/evidence', input('json', z.strictObject({ seq, region: regionSchema })), async (context) => {
      const { seq, region } = context.req.valid('json');
      const [known, fit] = await surrogateAt(context.req.param('id'), seq);
      checkRegion(designSpace(known.problem), region);
      return context.json(await optimizer.evidence(known, fit, region));
    })
    .post('/survey', input('json', z.strictObject({ seq })), async (context) => {
      const [known, fit] = await surrogateAt(context.req.param('id'), context.req.valid('json').seq);
      return context.json(await optimizer.survey(known, fit));
    })
    .post('/slice', input('json', sliceRequestSchema.extend({ seq })), async (context) => {
      const { seq, ...request } = context.req.valid('json');
      const [known, fit] = await surrogateAt(context.req.param('id'), seq);
      return context.json(await optimizer.slice(known, fit, checkedSlice(known.problem, request)));
    })
    .post('/reveal', input('json', sliceRequestSchema), async (context) => {
      const { state } = library.read(context.req.param('id'));
      return context.json(await revealSlice(state, checkedSlice(state.problem, context.req.valid('json'))));
    })
    .post('/predict', input('json', z.strictObject({ design: designSchema })), (context) => {
      const { problem } = library.read(context.req.param('id')).state;
      const space = designSpace(problem);
      const wanted = problem.points.map((_, point) => outputsRead(problem, point));
      const design = exactDesign(space, context.req.valid('json').design);
      const [surfaces, conditions] = [space.surfaces(design), space.conditions(design)];
      return context.json({
        points: bundledPrior().predict(surfaces, conditions, wanted),
        polars: conditions.map((condition) => predictPolar(surfaces, condition)),
      });
    });
}
