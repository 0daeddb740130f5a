import { Hono } from 'hono';
import { z } from 'zod';
import { subjectSchema } from '../../../src-shared/campaign/events.ts';
import { exactDesign } from '../../../src-shared/campaign/typed-design.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { designSchema } from '../../../src-shared/problem/design.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';
import { anchoredPolar } from '../../campaign/anchored-polar.ts';
import { effectsOf } from '../effects.ts';
import { input } from '../input.ts';
import { checkedSlice, sliceRequestSchema } from '../landscape.ts';
import { reachableOver } from '../reachable.ts';
import type { Services } from '../services.ts';
import { surrogateAt } from '../surrogate-at.ts';

const MOST_DESIGNS = 100;

const seq = z.int().positive();
const effectsSchema = z.strictObject({ seq, designs: z.array(designSchema).max(MOST_DESIGNS) });
const polarSchema = z.strictObject({
  seq,
  point: z.int().nonnegative(),
  target: z.union([subjectSchema, designSchema]),
  anchor: subjectSchema.nullable(),
});

const reachSchema = sliceRequestSchema.extend({ seq }).required({ cells: true });

/** What could be had beside the designs that are solved, as predicted at the event `seq`. */
export function optionRoutes(services: Services) {
  const { library, optimizer } = services;
  return new Hono()
    .basePath('/campaigns/:id')
    .post('/effects', input('json', effectsSchema), (context) => {
      const { seq, designs } = context.req.valid('json');
      const state = library.read(context.req.param('id')).stateAt(seq);
      const checked = designs.map((design) => exactDesign(designSpace(state.problem), design));
      return context.json({ effects: effectsOf(state, checked) });
    })
    .post('/reachable', input('json', reachSchema), async (context) => {
      const { seq, ...plane } = context.req.valid('json');
      const [known, fit] = await surrogateAt(services, context.req.param('id'), seq);
      const request = checkedSlice(known.problem, plane);
      const signal = AbortSignal.any([services.closing, context.req.raw.signal]);
      return context.json(await reachableOver(optimizer, [known, fit], request, signal));
    })
    .post('/anchored-polar', input('json', polarSchema), (context) => {
      const { seq, point, target, anchor } = context.req.valid('json');
      const state = library.read(context.req.param('id')).stateAt(seq);
      if (point >= state.problem.points.length) throw new UserError(`The problem has no point ${point + 1}.`);
      const checked = typeof target === 'object' ? exactDesign(designSpace(state.problem), target) : target;
      return context.json(anchoredPolar(state, point, checked, anchor));
    });
}
