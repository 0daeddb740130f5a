import { z } from 'zod';
import { strategyOf } from './strategy.ts';

export const SAMPLERS = ['random', 'lhs', 'sobol'] as const;
export const TOPOLOGIES = ['single', 'diamond', 'debate', 'tournament'] as const;
export type Topology = (typeof TOPOLOGIES)[number];

export const MAX_TEXT_LENGTH = 20_000;
export const textSchema = z.string().max(MAX_TEXT_LENGTH);

/** How a campaign searches. The defaults of the advisor's knobs are the paper's. */
export const methodSchema = z.strictObject({
  strategy: z
    .string()
    .regex(/^(auto|gp-only|gp-led|llm-led|cycle-[1-9]\d{0,3})$/, {
      error: 'expected auto, gp-only, gp-led, llm-led or cycle-K (such as cycle-3)',
    })
    .default('auto'),
  /** `auto` starts where the prior points when the strategy uses it, and at random otherwise. */
  init: z.enum(['auto', ...SAMPLERS, ...TOPOLOGIES]).default('auto'),
  advisor: z.enum(['builtin', 'claude']).default('builtin'),
  /** Filled from the settings when a campaign that calls Claude is created. */
  model: z.string().min(1).max(200).optional(),
  startModel: z.string().min(1).max(200).optional(),
  seed: z.int().nonnegative().default(0),
  /** Varies the fit's random restarts alone: the paper's reruns from one set of starts. */
  rerun: z.int().nonnegative().default(0),
  batchSize: z.int().min(1).max(64).default(1),
  /** Only `auto` ever uses the prior. */
  prior: z.boolean().default(true),
  shortlistSize: z.int().min(1).max(128).default(16),
  /** The advisor's share of the blend. `auto` ignores it: there the advisor earns its share. */
  blendWeight: z.number().min(0).max(1).default(0.5),
  orderings: z.int().min(1).max(16).default(3),
  /** When false, the first hypothesis and region stand for the whole campaign. */
  updateHypothesis: z.boolean().default(true),
  predictions: z.enum(['batched', 'per-design']).default('batched'),
  /** When false, nothing sent to the model hints at airfoils. */
  informed: z.boolean().default(true),
  /** Replaces the domain context that is built from the problem. */
  context: textSchema.optional(),
  /** The expert's own additions to the domain context. */
  notes: textSchema.optional(),
  /** Roles by node of the start topology. With every node given, no planning call is made. */
  roles: z.record(z.string(), textSchema).optional(),
  /** In US dollars. */
  spendingCap: z.number().positive().default(5),
});
export type Method = z.infer<typeof methodSchema>;
export type MethodInput = z.input<typeof methodSchema>;

/** Who advises, and on which models. */
export const advisorChangeSchema = z.strictObject({
  advisor: methodSchema.shape.advisor.unwrap().optional(),
  model: methodSchema.shape.model,
  startModel: methodSchema.shape.startModel,
});
export type AdvisorChange = z.infer<typeof advisorChangeSchema>;

/** What may be changed at any point of a campaign. */
export const methodChangeSchema = advisorChangeSchema.extend({
  spendingCap: methodSchema.shape.spendingCap.unwrap().optional(),
  context: methodSchema.shape.context,
  notes: methodSchema.shape.notes,
});
export type MethodChange = z.infer<typeof methodChangeSchema>;

export function isTopology(init: Method['init']): init is Topology {
  return TOPOLOGIES.some((topology) => topology === init);
}

export function usesAdvisor(method: Pick<Method, 'strategy'>): boolean {
  return strategyOf(method).advice !== 'none';
}

export function usesPrior(method: Method): boolean {
  return strategyOf(method).model === 'composite' && method.prior;
}

export function isAdvisedByClaude(method: Method): boolean {
  return method.advisor === 'claude' && usesAdvisor(method);
}

export function needsClaude(method: Method): boolean {
  return isTopology(method.init) || isAdvisedByClaude(method);
}
