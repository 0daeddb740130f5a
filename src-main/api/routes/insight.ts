import { Hono } from 'hono';
import { z } from 'zod';
import { editSchema } from '../../../src-shared/campaign/events.ts';
import { problemInForce } from '../../../src-shared/campaign/lock.ts';
import { exactDesign } from '../../../src-shared/campaign/typed-design.ts';
import { type Design, designSchema } from '../../../src-shared/problem/design.ts';
import { curveTargetSchema } from '../../../src-shared/problem/drag.ts';
import { checkRegion, regionSchema } from '../../../src-shared/problem/region.ts';
import type { Problem } from '../../../src-shared/problem/schema.ts';
import { problemSchema } from '../../../src-shared/problem/schema.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';
import { checkBrief } from '../../campaign/brief.ts';
import { surrogateShortlist } from '../../campaign/iteration.ts';
import { roundUnderReview } from '../../campaign/review.ts';
import { predictDesign, towardsPressure } from '../../optimizer/sketch.ts';
import { input } from '../input.ts';
import { checkedSlice, revealSlice, sliceOver, sliceRequestSchema } from '../landscape.ts';
import type { Services } from '../services.ts';
import { surrogateAt } from '../surrogate-at.ts';

/** The event as of which the surrogate is asked, so that replay shows each step as it was. */
const seq = z.int().positive();

const MOST_TARGETS = 60;

const sketchSchema = z.strictObject({ design: designSchema, seq: seq.optional() });
const pressureRequestSchema = sketchSchema.extend({
  point: z.int().nonnegative(),
  targets: z.array(curveTargetSchema).min(1).max(MOST_TARGETS),
});

/** What the surrogate and the prior say. None of it changes a campaign or calls a solver or a model. */
export function insightRoutes(services: Services) {
  const { library, optimizer } = services;
  const sketched = (id: string, { design, seq }: z.infer<typeof sketchSchema>): [Problem, Design] => {
    const log = library.read(id);
    const problem = problemInForce(seq === undefined ? log.state : log.stateAt(seq));
    return [problem, exactDesign(designSpace(problem), design)];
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
    .post('/evidence', input('json', z.strictObject({ region: regionSchema })), async (context) => {
      const { region } = context.req.valid('json');
      const [known, fit] = await surrogateAt(services, context.req.param('id'));
      checkRegion(designSpace(known.problem), region);
      return context.json(await optimizer.evidence(known, fit, region));
    })
    .post('/survey', input('json', z.strictObject({ seq })), async (context) => {
      const [known, fit] = await surrogateAt(
        services,
        context.req.param('id'),
        context.req.valid('json').seq,
      );
      return context.json(await optimizer.survey(known, fit));
    })
    .post('/trials', input('json', z.strictObject({ seq })), async (context) => {
      const [known, fit] = await surrogateAt(
        services,
        context.req.param('id'),
        context.req.valid('json').seq,
      );
      return context.json({ found: await optimizer.trials(known, fit) });
    })
    .post('/slice', input('json', sliceRequestSchema.extend({ seq })), async (context) => {
      const { seq, ...request } = context.req.valid('json');
      const [known, fit] = await surrogateAt(services, context.req.param('id'), seq);
      return context.json(await sliceOver(optimizer, [known, fit], checkedSlice(known.problem, request)));
    })
    .post('/reveal', input('json', sliceRequestSchema), async (context) => {
      const { state } = library.read(context.req.param('id'));
      return context.json(await revealSlice(state, checkedSlice(state.problem, context.req.valid('json'))));
    })
    .post('/predict', input('json', sketchSchema), (context) =>
      context.json(predictDesign(...sketched(context.req.param('id'), context.req.valid('json')))),
    )
    .post('/towards-pressure', input('json', pressureRequestSchema), (context) => {
      const { point, targets, ...request } = context.req.valid('json');
      const [problem, design] = sketched(context.req.param('id'), request);
      const reshaped = towardsPressure(problem, design, point, targets);
      // With its predictions, so that a drag takes one round trip.
      return context.json({ reshaped, predictions: predictDesign(problem, reshaped.design) });
    });
}
