import { Hono } from 'hono';
import { z } from 'zod';
import { messageOf } from '../../../src-shared/errors.ts';
import type { Settings } from '../../../src-shared/settings.ts';
import { settingsSchema } from '../../../src-shared/settings.ts';
import { DEFAULT_MODEL } from '../../advisor/models.ts';
import { input } from '../input.ts';
import type { KeySource } from '../keys.ts';
import { findKey } from '../keys.ts';
import type { Services } from '../services.ts';

const keySchema = z.strictObject({
  key: z
    .string()
    .trim()
    .max(1000)
    .regex(/^[\x21-\x7e]+$/, 'must be the key alone, with no spaces'),
});

export type XfoilStatus = { ok: true; path: string; version: string } | { ok: false; fault: string };

/** The settings, with what the engine knows of the key and of its surroundings. */
export interface Setup {
  settings: Settings;
  keySource: KeySource | null;
  keyPersists: boolean;
  defaultModel: string;
  xfoilFromEnvironment: string | null;
  dataFolder: string;
}

/** The key goes in and never comes out: a reply says only where it is kept. */
export function settingsRoutes(services: Services) {
  const { settings, keys, solver } = services;
  const current = async (): Promise<Setup> => ({
    settings: settings.read(),
    keySource: (await findKey(keys))?.source ?? null,
    keyPersists: keys.persistent,
    defaultModel: DEFAULT_MODEL,
    xfoilFromEnvironment: process.env.FOILWRIGHT_XFOIL || null,
    dataFolder: services.home,
  });
  const xfoilStatus = async (): Promise<XfoilStatus> => {
    try {
      const { path, version } = await solver.xfoil().check(services.closing);
      return { ok: true, path, version };
    } catch (error) {
      return { ok: false, fault: messageOf(error) };
    }
  };
  return new Hono()
    .get('/settings', async (context) => context.json(await current()))
    .put('/settings', input('json', settingsSchema), async (context) => {
      settings.write(context.req.valid('json'));
      return context.json(await current());
    })
    .put('/key', input('json', keySchema), async (context) => {
      await keys.write(context.req.valid('json').key);
      return context.json(await current());
    })
    .delete('/key', async (context) => {
      await keys.write(null);
      return context.json(await current());
    })
    .get('/models', async (context) => {
      const { listModels } = await import('../../advisor/claude.ts');
      return context.json(await listModels(await services.claudeConnection()));
    })
    .get('/xfoil', async (context) => context.json(await xfoilStatus()));
}
