import { Hono } from 'hono';
import { z } from 'zod';
import { messageOf, UserError } from '../../../src-shared/errors.ts';
import { type Settings, settingsChangeSchema } from '../../../src-shared/settings.ts';
import { DEFAULT_MODEL } from '../../advisor/models.ts';
import { bundledPrior } from '../../optimizer/prior/bundled.ts';
import { input } from '../input.ts';
import { addressInForce, type KeySource, saveKey } from '../keys.ts';
import type { Services } from '../services.ts';

/** A key given with no base URL is for the one that is saved. */
const keySchema = settingsChangeSchema.pick({ baseUrl: true, workspaceId: true }).extend({
  key: z
    .string()
    .trim()
    .max(1000)
    .regex(/^[\x21-\x7e]+$/, 'must be the key alone, with no spaces'),
});

export type XfoilStatus =
  { ok: true; path: string; version: string } | { ok: false; fault: string; absent: boolean };

/** The settings, with what the engine knows of the key and of its surroundings. */
export interface Setup {
  settings: Settings;
  /** Of the key in use. */
  keySource: KeySource | null;
  /** A key that is not in use, since it was given for another address. */
  withheldKey: { source: KeySource; address: string } | null;
  /** Where requests go, and where they would with no base URL. */
  address: string;
  defaultAddress: string;
  defaultModel: string;
  xfoilFromEnvironment: string | null;
  dataFolder: string;
}

/** The key goes in and never comes out: a reply says only where it is kept. */
export function settingsRoutes(services: Services) {
  const { settings, keys, solver } = services;
  const current = async (): Promise<Setup> => {
    const key = await services.keyStatus();
    const saved = settings.read();
    return {
      settings: saved,
      keySource: key?.fits ? key.source : null,
      withheldKey: key && !key.fits ? { source: key.source, address: key.address } : null,
      address: addressInForce(saved.baseUrl),
      defaultAddress: addressInForce(),
      defaultModel: DEFAULT_MODEL,
      xfoilFromEnvironment: process.env.FOILWRIGHT_XFOIL || null,
      dataFolder: services.home,
    };
  };
  const xfoilStatus = async (): Promise<XfoilStatus> => {
    try {
      const { path, version } = await solver.xfoil().selfTest(services.closing);
      return { ok: true, path, version };
    } catch (error) {
      return {
        ok: false,
        fault: messageOf(error),
        absent: error instanceof UserError && error.kind === 'not-found',
      };
    }
  };
  return new Hono()
    .get('/settings', async (context) => context.json(await current()))
    .put('/settings', input('json', settingsChangeSchema), async (context) => {
      settings.update(context.req.valid('json'));
      return context.json(await current());
    })
    .put('/key', input('json', keySchema), async (context) => {
      const { key, baseUrl = settings.read().baseUrl, ...change } = context.req.valid('json');
      await saveKey(keys, key, addressInForce(baseUrl));
      settings.update({ ...change, baseUrl });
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
    .get('/prior', (context) => context.json({ version: bundledPrior().version }))
    .get('/xfoil', async (context) => context.json(await xfoilStatus()));
}
