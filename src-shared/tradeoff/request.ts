import { least, range } from 'd3-array';
import { z } from 'zod';
import { bestOrNearest } from '../campaign/nearest.ts';
import type { CampaignState } from '../campaign/state.ts';
import { UserError } from '../errors.ts';
import { formatNumber } from '../format.ts';
import { tidy } from '../formats/numbers.ts';
import { givenUpIn } from '../given-up/given-up.ts';
import { namesOf } from '../measures/measure.ts';
import { OBJECTIVES } from '../measures/objectives.ts';
import { SHAPE_MEASURES } from '../measures/shape.ts';
import { stepOf } from '../prices/easings.ts';
import { limitAt, limitLines } from '../problem/brief-lines.ts';
import { problemFaults } from '../problem/check.ts';
import {
  intervalAt,
  LIMIT_SIDES,
  type LimitSide,
  limitPlaceSchema,
  OUTWARDS,
  readAt,
} from '../problem/limit-place.ts';
import { needsBaseline, readsShape } from '../problem/objective.ts';
import { pointName } from '../problem/operating-points.ts';
import { LIMITED_AT_POINTS, MAX_DESIGNS, type Problem } from '../problem/schema.ts';
import type { LimitPlace } from '../problem/with-limit.ts';
import { MOST_LEVELS, problemAt, type Sweep } from './sweep.ts';

export const USUAL_LEVELS = 9;

export const tradeoffRequestSchema = z.strictObject({
  ...limitPlaceSchema.shape,
  /** As a problem file writes them, in either order. */
  from: z.number(),
  to: z.number(),
  points: z.int().min(2).max(MOST_LEVELS).default(USUAL_LEVELS),
  side: z.enum(LIMIT_SIDES).optional(),
  /** The most designs to solve. Unless given, an evaluator that is dear solves none. */
  solves: z.int().min(0).max(MAX_DESIGNS).optional(),
});
export type TradeoffRequest = z.infer<typeof tradeoffRequestSchema>;

/** Fills in the point or the station, where only one can be meant. */
function placeOf(problem: Problem, { measure, point, x }: LimitPlace): LimitPlace {
  const limited = limitLines(problem).flatMap(({ place }) => (place.measure === measure ? place : []));
  const only = limited.length === 1 ? limited[0] : undefined;
  const isOfFlow = LIMITED_AT_POINTS.some((name) => name === measure);
  if (!isOfFlow && measure !== 'thicknessAt' && !Object.hasOwn(SHAPE_MEASURES, measure)) {
    const names = [...namesOf(SHAPE_MEASURES), 'thicknessAt', ...LIMITED_AT_POINTS];
    throw new UserError(`There is no measure "${measure}". A trade-off can be with ${names.join(', ')}.`);
  }
  if (point !== undefined && !isOfFlow) throw new UserError(`${measure} is of the shape, and has no point.`);
  if (x !== undefined && measure !== 'thicknessAt') throw new UserError('Only thicknessAt has a station.');
  if (measure === 'thicknessAt') {
    const station = x ?? only?.x;
    if (station !== undefined && station > 0 && station < 1) return { measure, x: station };
    throw new UserError('Say at which station, as x/c between 0 and 1: --x 0.75, for one.');
  }
  if (!isOfFlow) return { measure };
  const meant = point ?? only?.point ?? (problem.points.length === 1 ? 0 : undefined);
  if (meant !== undefined && problem.points[meant]) return { measure, point: meant };
  const names = problem.points.map((_, place) => pointName(problem, place));
  throw new UserError(`Say at which point ${measure} is meant, with --point: ${names.join(', ')}.`);
}

/** What the best design has there; NaN where that is not known. */
function bestsValue(state: CampaignState, place: LimitPlace, side: LimitSide): number {
  const best = bestOrNearest(state);
  return best ? readAt(state.problem, place, side, best) : Number.NaN;
}

/** The side that is limited, or nearer to binding; else the one that asks for better, or for other than the best has. */
function sideOf(state: CampaignState, place: LimitPlace, middle?: number): LimitSide {
  const interval = intervalAt(state.problem, place, state.baseline?.points ?? null);
  const limited = LIMIT_SIDES.filter((side) => interval[side] !== undefined);
  const nearer = least(
    limited,
    (side) => Math.abs(Number(interval[side]) - bestsValue(state, place, side)) || 0,
  );
  const { better } = limitAt(state.problem, place).measure;
  const asksLess = better ? better < 0 : Number(middle) < bestsValue(state, place, 'min');
  return nearer ?? (asksLess ? 'max' : 'min');
}

/** Evenly spaced, but that the brief's own bound takes the place of the level nearest to it. */
function levelsOf({ from, to, points }: TradeoffRequest, own = Number.NaN): number[] {
  const [low, high] = [Math.min(from, to), Math.max(from, to)];
  const levels = range(points).map((place) => tidy(low + (place * (high - low)) / (points - 1), 6));
  const nearest = least(range(1, points - 1), (place) => Math.abs(levels[place] - own));
  return nearest !== undefined && own > low && own < high ? levels.with(nearest, own) : levels;
}

/** The sweep that a request means. Refuses one that the campaign cannot take. */
export function sweepFor(state: CampaignState, request: TradeoffRequest): Sweep {
  const { problem } = state;
  const { from, to } = request;
  const place = placeOf(problem, request);
  const { measure } = limitAt(problem, place);
  if (readsShape(problem) && OBJECTIVES[problem.objective].measure === measure)
    throw new UserError(`${measure.label} is the objective itself, so there is nothing to trade.`);
  const { min, max } = measure.range;
  const outside = [from, to].find((end) => end < min || end > max);
  if (outside !== undefined) {
    const hint = measure.factor
      ? ` ${outside} ${measure.unit} is ${tidy(outside / measure.factor)} there.`
      : '';
    throw new UserError(
      `${measure.label} runs from ${min} to ${max}, as a problem file writes it, so ${outside} is outside.${hint}`,
    );
  }
  if (state.observations.length === 0 || (needsBaseline(problem) && !state.baseline))
    throw new UserError('The campaign has no results to start from yet. Run it first.', 'conflict');

  const baseline = state.baseline?.points ?? null;
  const side = request.side ?? sideOf(state, place, (from + to) / 2);
  const sweep = { ...place, side, levels: levelsOf(request, intervalAt(problem, place, baseline)[side]) };
  if (new Set(sweep.levels).size < sweep.levels.length)
    throw new UserError(`A curve needs a range, and from ${from} to ${to} is none.`);
  for (const level of sweep.levels) {
    const fault = problemFaults(problemAt(problem, baseline, sweep, level)).at(0);
    if (fault) throw new UserError(`With ${place.measure} at ${formatNumber(level)}: ${fault.message}`);
  }
  return sweep;
}

/** A range to offer: around the bound, or from what the best has to what it gave up. Null where nothing is known. */
export function usualRange(state: CampaignState, place: LimitPlace): { from: number; to: number } | null {
  const { measure } = limitAt(state.problem, place);
  const side = sideOf(state, place);
  const bound = intervalAt(state.problem, place, state.baseline?.points ?? null)[side];
  const loss = givenUpIn(state)?.losses.find(
    ({ measure, point }) => measure === place.measure && point === place.point,
  );
  const value = [bound, bestsValue(state, place, side), loss?.best].find(Number.isFinite);
  if (value === undefined) return null;
  const step = stepOf(measure, value);
  const steps = bound === undefined ? [0, -4 * OUTWARDS[side]] : [-4, 4];
  const [from, to] = steps
    .map((count) => tidy(step * (Math.round(value / step) + count)))
    .map((end) => Math.min(Math.max(end, measure.range.min), measure.range.max))
    .sort((one, other) => one - other);
  return { from, to };
}
