import { z } from 'zod';
import { tidy } from '../formats/numbers.ts';

export const SIDES = ['upper', 'lower'] as const;
export type Side = (typeof SIDES)[number];

/** From the nose to the tail. */
const surfaceSchema = z
  .object({
    x: z.array(z.number()).min(2),
    /** Cf, on the freestream's dynamic pressure. It is negative where the flow is reversed. */
    friction: z.array(z.number()),
    /** H: displacement thickness over momentum thickness. */
    shapeFactor: z.array(z.number()),
    transition: z.number(),
    /** The drag that this surface's wake would have alone, by Squire and Young. */
    wakeDrag: z.number().positive(),
  })
  .refine(({ x, friction, shapeFactor }) => friction.length === x.length && shapeFactor.length === x.length);
export type SurfaceLayer = z.infer<typeof surfaceSchema>;

/** XFOIL's boundary layer at one angle, with the coefficients of the solve that gave it. */
export const boundaryLayerSchema = z.object({
  alpha: z.number(),
  cl: z.number(),
  cd: z.number().positive(),
  /** The pressure drag: CD less the skin friction. */
  cdp: z.number(),
  upper: surfaceSchema,
  lower: surfaceSchema,
});
export type BoundaryLayer = z.infer<typeof boundaryLayerSchema>;

/** An operating point has one layer, and a band several from end to end. Any that XFOIL did not give is left out. */
export type PointLayers = BoundaryLayer[];

/** A stretch of reversed flow. Stations are fractions of the chord. */
export interface Reversal {
  from: number;
  to: number;
  /** It starts ahead of transition. */
  laminar: boolean;
}

export interface SurfaceFeatures {
  /** 1 where the layer is laminar to the tail. */
  transition: number;
  /** Each reattaches. */
  bubbles: Reversal[];
  /** It reaches the tail. */
  separation: Reversal | null;
  /** This surface's part of CD. */
  drag: number;
}

export interface FlowFeatures extends Record<Side, SurfaceFeatures> {
  frictionDrag: number;
  pressureDrag: number;
}

/** The last nodes often show a little reversed flow, which costs nothing. */
const SHORTEST_SEPARATION = 0.01;

function reversalsOf({ x, friction, transition }: SurfaceLayer): Reversal[] {
  const zeroBefore = (node: number): number => {
    if (node === 0) return x[0];
    const share = friction[node - 1] / (friction[node - 1] - friction[node]);
    return tidy(x[node - 1] + share * (x[node] - x[node - 1]), 4);
  };
  const isReversed = (node: number): boolean => friction[node] < 0;
  const turns = [...x.keys()].filter((node) => isReversed(node) !== isReversed(node - 1)).map(zeroBefore);
  return turns.flatMap((from, turn) =>
    turn % 2 === 0 ? { from, to: turns[turn + 1] ?? x[x.length - 1], laminar: from < transition } : [],
  );
}

function surfaceFeatures(surface: SurfaceLayer, drag: number): SurfaceFeatures {
  const bubbles = reversalsOf(surface);
  const last = surface.friction[surface.friction.length - 1] < 0 ? bubbles.pop() : undefined;
  const separation = last && last.to - last.from >= SHORTEST_SEPARATION ? last : null;
  return { transition: surface.transition, bubbles, separation, drag: tidy(drag, 4) };
}

export function flowFeatures({ cd, cdp, upper, lower }: BoundaryLayer): FlowFeatures {
  const upperShare = upper.wakeDrag / (upper.wakeDrag + lower.wakeDrag);
  return {
    upper: surfaceFeatures(upper, cd * upperShare),
    lower: surfaceFeatures(lower, cd * (1 - upperShare)),
    frictionDrag: tidy(cd - cdp, 4),
    pressureDrag: cdp,
  };
}

/** The one that stands for a point: for a band, that at its middle. */
export function middleLayer(layers: PointLayers | null | undefined): BoundaryLayer | null {
  return layers?.[Math.floor(layers.length / 2)] ?? null;
}
