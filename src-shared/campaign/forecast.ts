import { z } from 'zod';
import { type Design, designSchema } from '../problem/design.ts';
import type { Region } from '../problem/region.ts';

/** A belief about the objective, in the objective's own units and direction. */
const estimateSchema = z.object({ mean: z.number(), sd: z.number() });
export type Estimate = z.infer<typeof estimateSchema>;

export const candidateSchema = z.object({
  design: designSchema,
  /** Why it is listed: for its expected improvement, as a draw from the region, or as Claude's own design. */
  origin: z.enum(['ei', 'region', 'claude']),
  /** Claude's, for a design of its own. */
  reason: z.string().optional(),
  surrogate: estimateSchema,
  /** Null until the advisor has predicted it, and with an advisor that makes no predictions. */
  advisor: estimateSchema.nullable(),
  blended: estimateSchema,
  /** The chance that it solves and meets every aerodynamic limit. */
  feasibility: z.number(),
  /** Expected improvement under the blend, times `feasibility`. */
  improvement: z.number(),
});
export type Candidate = z.infer<typeof candidateSchema>;

/** What the advisor's past advice has earned it, under `auto`. Weights run from 0 to 1. */
const adviceRecordSchema = z.object({
  predictionsJudged: z.int(),
  /** Mean absolute errors on the designs solved since; null before the first. */
  advisorError: z.number().nullable(),
  surrogateError: z.number().nullable(),
  predictionWeight: z.number(),
  regionsJudged: z.int(),
  regionWeight: z.number(),
});
export type AdviceRecord = z.infer<typeof adviceRecordSchema>;

export const shortlistSchema = z.object({
  /** Best first. The first `batchSize` are solved unless the expert picks otherwise. */
  candidates: z.array(candidateSchema),
  /** The advised region held no unseen design, so expected improvement filled its places. */
  fellBack: z.boolean(),
  record: adviceRecordSchema.nullable(),
  /** Further designs are unlikely to gain. */
  isSpent: z.boolean().optional(),
});
export type Shortlist = z.infer<typeof shortlistSchema>;

/** A Gaussian process's hyperparameters, for inputs scaled to [0, 1] and standardized outputs. */
const kernelSchema = z.object({
  lengthScales: z.array(z.number().positive()),
  signalVariance: z.number().positive(),
  noiseVariance: z.number().nonnegative(),
  trendVariance: z.number().nonnegative(),
  offsetVariance: z.number().nonnegative(),
});
export type Kernel = z.infer<typeof kernelSchema>;

/**
 * The fitted hyperparameters of each surrogate output, logged so that replay refits nothing.
 * `onPrior` is false where the prior is off, or where the solved designs have overruled it.
 */
export const fitSchema = z.object({
  outputs: z.record(z.string(), kernelSchema.extend({ onPrior: z.boolean() })),
});
export type Fit = z.infer<typeof fitSchema>;

/** The best design on the surrogate, which is a prediction and no result. */
export interface Optimum extends Candidate {
  /** The objective, less what the design's roughness is taken to cost. Optima compare by this. */
  merit: number;
  /** By how much it is predicted to break the limits on the flow, in all; 0 when it meets them. */
  miss: number;
  /** How far it keeps inside each of the problem's `pointBounds`, beyond what the search holds in hand. */
  slacks: number[];
  /** What the climb learned of the objective's curvature. */
  curvature?: Float64Array;
}

/** The surrogate's view of the whole space, from which the built-in advisor writes. */
export interface Survey {
  /** Bounds, on the designer's axes, around the unseen designs that promise most. */
  region: Region;
  mostPromising: Candidate | null;
  /** By designer's axis, most important first. The shares sum to 1. A free form has none: it has `Trials`. */
  effects: AxisEffect[];
  /** For a free form, the index of the best design, or else of the one that comes nearest to the limits. */
  subject?: number;
  usesPrior: boolean;
}

export interface AxisEffect {
  axis: string;
  importance: number;
  /** Where the surrogate puts the best value, moving along this axis from the best design. */
  peak: number;
}

/** The surrogate's check on a region. */
export interface RegionEvidence {
  /** Unseen designs inside; null in a continuous space. */
  unseen: number | null;
  /** The share of the searched space that lies inside. */
  share: number;
  /** The chance that some design inside beats the best so far. */
  improvementChance: number;
  /** The unseen design of highest expected improvement anywhere, and whether it lies inside. */
  mostPromising: { design: Design; inside: boolean } | null;
}

/** The surrogate over a plane through a reference design. Rows follow `y`; null marks no such design. */
export interface Slice {
  x: number[];
  y: number[];
  mean: (number | null)[][];
  sd: (number | null)[][];
  improvement: (number | null)[][];
}
