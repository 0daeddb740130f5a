import { mapValues } from 'es-toolkit';
import { z } from 'zod';

/** What Settings stores. The API key is not among them: it never reaches the database. */
export const settingsSchema = z.strictObject({
  /** Empty for the default model. */
  model: z.string().trim().max(200).default(''),
  /** Empty for ANTHROPIC_BASE_URL, or Anthropic's own. */
  baseUrl: z.union([z.literal(''), z.url({ protocol: /^https?$/ })]).default(''),
  /** For a key that spans workspaces. Empty for ANTHROPIC_WORKSPACE_ID, or none. */
  workspaceId: z
    .string()
    .trim()
    .regex(/^[\w-]{0,200}$/, 'must be the ID alone, such as wrkspc_01AbC')
    .default(''),
  /** The longest silence from the service. A call that streams may last longer. */
  timeoutSeconds: z.number().min(1).max(3600).default(300),
  /** For new campaigns, in US dollars. */
  spendingCap: z.number().positive().default(5),
  /** Empty for the `xfoil` on the PATH. FOILWRIGHT_XFOIL overrides it. */
  xfoilPath: z.string().trim().max(4096).default(''),
});
export type Settings = z.infer<typeof settingsSchema>;

/** Only what is to change, so that one window never undoes what another has saved. */
export const settingsChangeSchema = z.strictObject(
  mapValues(settingsSchema.shape, (field) => field.unwrap().optional()) as {
    [Name in keyof Settings]: z.ZodOptional<z.ZodType<Settings[Name], Settings[Name]>>;
  },
);
