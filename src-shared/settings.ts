import { z } from 'zod';

/** What Settings stores. The API key is not among them: it never reaches the database. */
export const settingsSchema = z.strictObject({
  /** Empty for the default model. */
  model: z.string().trim().max(200).default(''),
  /** Empty for ANTHROPIC_BASE_URL, or Anthropic's own. */
  baseUrl: z.union([z.literal(''), z.url({ protocol: /^https?$/ })]).default(''),
  timeoutSeconds: z.number().min(1).max(3600).default(120),
  /** For new campaigns, in US dollars. */
  spendingCap: z.number().positive().default(5),
  /** Empty for the `xfoil` on the PATH. FOILWRIGHT_XFOIL overrides it. */
  xfoilPath: z.string().trim().max(4096).default(''),
});
export type Settings = z.infer<typeof settingsSchema>;
