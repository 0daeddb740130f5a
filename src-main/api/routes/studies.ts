import { sumBy } from 'es-toolkit';
import { Hono } from 'hono';
import { z } from 'zod';
import { needsClaude } from '../../../src-shared/campaign/method.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { plannedRuns, type Study } from '../../../src-shared/study/study.ts';
import { OUTPUT_NAMES } from '../../study/folder.ts';
import { readStudy } from '../../study/read-study.ts';
import { bundledSource, bundledStudyIds, pickedSource, type Source } from '../../study/source.ts';
import { input } from '../input.ts';
import type { Services } from '../services.ts';
import { changeSchema, Studies, startSchema } from '../studies.ts';
import { defaultModel } from '../study-execution.ts';

/** Only the first so many repeats, as a trial. */
const repeats = z.number().int().positive().optional();
const openSchema = z.union([
  z.strictObject({ bundled: z.string(), repeats }),
  /** A study file and the files that it names, as texts by name. */
  z.strictObject({ files: z.record(z.string(), z.string()), repeats }),
]);

/** Of several picked files, the study is the one that joins experiments, or else the one that lists methods. */
function studyAmong(files: Record<string, string>): Source {
  const names = Object.keys(files);
  const having = (key: string): string[] =>
    names.filter((name) => new RegExp(`\\b${key}["']?\\s*:`, 'i').test(files[name]));
  const [found = []] = [having('experiments'), having('methods'), names].filter(({ length }) => length > 0);
  if (found.length === 1) return pickedSource(files, found[0]);
  throw new UserError('Open one study file, together with any problem, baseline or pool that it names.');
}

export function studyRoutes(services: Services) {
  const studies = new Studies(services);
  const read = (source: Source, most?: number): Study =>
    readStudy(source, { model: defaultModel(services), repeats: most });
  return new Hono()
    .get('/bundled-studies', (context) =>
      context.json(
        bundledStudyIds().map((id) => {
          const { name, description, arms } = read(bundledSource(id));
          const paid = arms.some(({ method }) => needsClaude(method));
          return {
            id,
            name,
            description,
            methods: arms.length,
            runs: sumBy(arms, plannedRuns),
            needsClaude: paid,
          };
        }),
      ),
    )
    .get('/studies', (context) => context.json(studies.list()))
    .post('/studies', input('json', openSchema), (context) => {
      const request = context.req.valid('json');
      const source = 'bundled' in request ? bundledSource(request.bundled) : studyAmong(request.files);
      return context.json({ study: studies.add(read(source, request.repeats)) });
    })
    .get('/studies/:id', (context) => context.json(studies.status(context.req.param('id'))))
    .delete('/studies/:id', async (context) => {
      await studies.remove(context.req.param('id'));
      return context.json({});
    })
    .post('/studies/:id/start', input('json', startSchema), async (context) => {
      await studies.start(context.req.param('id'), context.req.valid('json'));
      return context.json({});
    })
    .post('/studies/:id/method', input('json', changeSchema), async (context) => {
      await studies.change(context.req.param('id'), context.req.valid('json'));
      return context.json({});
    })
    .post('/studies/:id/stop', async (context) => {
      await studies.stop(context.req.param('id'));
      return context.json({});
    })
    .get('/studies/:id/results', (context) => context.json(studies.findings(context.req.param('id')).results))
    .get(
      '/studies/:id/files/:name',
      input('param', z.object({ id: z.string(), name: z.enum(OUTPUT_NAMES) })),
      (context) => {
        const { id, name } = context.req.valid('param');
        return context.text(studies.findings(id).output(name));
      },
    );
}
