import { extent, pairs, range } from 'd3-array';
import { clamp, maxBy, pick, uniq } from 'es-toolkit';
import { z } from 'zod';
import { UserError } from '../errors.ts';
import { type Condition, type Polar, reynoldsAt } from '../flow.ts';
import { formatCount } from '../format.ts';
import { parseInput } from '../formats/issues.ts';
import { flapSchema, flowFields, type Problem, QUANTITIES } from '../problem/schema.ts';

export const MAX_POLARS = 200;
export const MAX_ALPHAS = 250;
const MAX_DEFAULT_FLAPS = 6;
/** Wider than a plotted polar, to reach negative lift with a flap down, and the stall of a thick section. */
const DEFAULT_ALPHAS = [...range(-15, -4), ...range(-4, 12, 0.5), ...range(12, 23)];
/** Below 20,000 there is no room for more: see `shareAName`. */
const RE_LADDER = [
  4e3,
  1e4,
  2e4,
  3e4,
  4e4,
  6e4,
  8e4,
  ...[1e5, 1e6, 1e7, 1e8].flatMap((decade) => [1, 1.5, 2, 3, 4, 6, 8].map((step) => step * decade)),
  1e9,
];
/** The lifts over which a wing flies at one Re sqrt(CL). */
const FLOWN_LIFTS = [0.1, 1.5];
/** A wing's tip is narrower than the chord that a section is designed for, and its root is wider. */
const RE_REACH = { down: 3, up: 2 };
const FLAP_STEPS = [0.5, 1, 2, 5, 10, 20];

const angles = ({ min, max }: { min: number; max: number }) => z.array(z.number().min(min).max(max)).min(1);
export const alphasSchema = angles(QUANTITIES.alpha).max(MAX_ALPHAS);

/** One Ncrit, Mach and trip: a wing's analysis tells a section's polars apart by Re alone. */
const requestSchema = z.object({
  re: z.array(flowFields.re).min(1),
  flap: angles(QUANTITIES.flap).default([0]),
  hinge: flapSchema.shape.hinge.optional(),
  alpha: alphasSchema.default(DEFAULT_ALPHAS),
  ...pick(flowFields, ['mach', 'ncrit', 'tripTop', 'tripBottom']),
});
export type PolarSetRequest = z.output<typeof requestSchema>;
export type PolarSetWish = z.input<typeof requestSchema>;

/**
 * XFLR5 and flow5 name an imported polar by its Re in millions, to two decimals, and it replaces any
 * other of that name. A value halfway between two names is taken to claim both.
 */
function shareAName(lower: number, higher: number): boolean {
  return Math.floor(lower / 1e4 + 0.5) >= Math.ceil(higher / 1e4 - 0.5);
}

function rising(values: number[], decimals: number): number[] {
  // Adding 0 turns -0 into 0.
  return uniq(values.map((value) => Number(value.toFixed(decimals)) + 0)).sort((one, other) => one - other);
}

/** Each list is put in order, and rounded as the files will state it. */
export function checkedRequest(wish: Partial<PolarSetWish>): PolarSetRequest {
  const request = parseInput(requestSchema, wish);
  const [re, flap, alpha] = [rising(request.re, 0), rising(request.flap, 2), rising(request.alpha, 3)];
  const total = re.length * flap.length;
  if (total > MAX_POLARS) throw new UserError(`That is ${total} polars; a set holds at most ${MAX_POLARS}.`);
  const twins = pairs(re).find(([lower, higher]) => shareAName(lower, higher));
  if (twins) {
    throw new UserError(
      `XFLR5 and flow5 name a polar by its Re to the nearest 10,000, so those at ${twins.map((each) => formatCount(each)).join(' and ')} could replace each other. Leave one out, or use multiples of 10,000.`,
    );
  }
  if (request.hinge === undefined && flap.some((angle) => angle !== 0))
    throw new UserError('A flap angle needs a hinge: give its place as x/c, such as 0.75.');
  return { ...request, re, flap, alpha };
}

export function flowAt({ mach, ncrit, tripTop, tripBottom }: PolarSetRequest, re: number): Polar['flow'] {
  return { re, reScaling: 'fixed', mach, ncrit, tripTop, tripBottom };
}

function reynoldsAround(conditions: Condition[]): number[] {
  const flown = conditions.flatMap((flow) => FLOWN_LIFTS.flatMap((cl) => reynoldsAt(flow, cl) ?? []));
  const [lowest, highest] = extent(flown) as [number, number];
  const [from, to] = [lowest / RE_REACH.down, highest * RE_REACH.up];
  const isCovered = (place: number): boolean =>
    (RE_LADDER[place + 1] ?? Infinity) > from && (RE_LADDER[place - 1] ?? 0) < to;
  return RE_LADDER.filter((_, place) => isCovered(place));
}

/** Neutral and the points' own angles, in the finest steps that leave only a few. */
function flapsAround(conditions: Condition[]): number[] {
  const set = [0, ...conditions.map(({ flap }) => flap?.angle ?? 0)];
  const inSteps = (step: number): number[] =>
    rising(
      set
        .map((angle) => step * Math.round(angle / step))
        .map((angle) => clamp(angle, QUANTITIES.flap.min, QUANTITIES.flap.max)),
      2,
    );
  return FLAP_STEPS.map(inSteps).find(({ length }) => length <= MAX_DEFAULT_FLAPS) ?? [0];
}

/** What a wing of this section needs, in the air of `point` or else of the point that weighs most. */
export function usualSet(
  problem: Problem,
  conditions: Condition[],
  point?: number,
): Omit<PolarSetRequest, 'alpha'> {
  const heaviest = maxBy(range(conditions.length), (place) => problem.points[place].weight) ?? 0;
  return {
    re: reynoldsAround(conditions),
    flap: flapsAround(conditions),
    hinge: problem.shape.flap?.hinge,
    ...pick(conditions[point ?? heaviest], ['mach', 'ncrit', 'tripTop', 'tripBottom']),
  };
}
