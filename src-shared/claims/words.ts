import { upperFirst } from 'es-toolkit';
import type { ClaimTest } from '../campaign/state.ts';
import {
  formatChange,
  formatList,
  formatNumber,
  formatObjective,
  formatOfChord,
  formatPercent,
  withUnit,
} from '../format.ts';
import { formatMeasure } from '../measures/measure.ts';
import { OUTPUTS, POINT_MEASURES } from '../measures/point.ts';
import { describeGiven } from '../problem/describe-point.ts';
import type { Design } from '../problem/design.ts';
import { inWords } from '../problem/name-change.ts';
import { describeObjective } from '../problem/objective.ts';
import { leaderOf, pointName } from '../problem/operating-points.ts';
import type { Problem } from '../problem/schema.ts';
import type { Handle } from './change.ts';
import type { Claim, Effect, Verdict } from './claim.ts';
import { type Gauge, isOfStall, isProportional, type Site } from './effect.ts';

export const VERDICTS: Record<Verdict, string> = {
  supported: 'supported',
  refuted: 'refuted',
  unclear: 'too small to tell',
  failed: 'failed',
};

export const AUTHORS: Record<Claim['by'], string> = {
  builtin: 'the built-in advisor',
  claude: 'Claude',
  expert: 'the expert',
};

const TRANSITIONS: Partial<Record<Gauge['measure'], string>> = {
  transitionTop: 'upper transition',
  transitionBottom: 'lower transition',
};

/** Such as "CL 0.3", or "Cruise (CL 0.3)" where there are several points. */
export function siteName(problem: Problem, { point, at }: Site): string {
  const { points } = problem;
  const own = points[point].alphaOf === undefined ? point : leaderOf(problem, point);
  const { symbol, unit } = OUTPUTS[points[own].alpha === undefined ? 'cl' : 'alpha'];
  const given =
    at === undefined ? describeGiven(points[point]) : `${symbol} ${withUnit(formatNumber(at, 3), unit)}`;
  if (points.length === 1) return given;
  if (own !== point && at !== undefined)
    return `${pointName(problem, point)} (where ${pointName(problem, own)} has ${given})`;
  return `${pointName(problem, point)} (${given})`;
}

export function measureName(problem: Problem, { measure }: Pick<Gauge, 'measure'>): string {
  if (measure === 'objective') return `the objective (${describeObjective(problem).symbol})`;
  return (
    TRANSITIONS[measure] ??
    POINT_MEASURES[measure].symbol.replace(/^\p{Lu}(?=\p{Ll}{3})/u, (first) => first.toLowerCase())
  );
}

/** Such as " at CL 0.3". */
export function placeOf(problem: Problem, { measure, point, at }: Gauge): string {
  if (measure === 'objective' || point === undefined) return '';
  if (isOfStall({ measure })) return problem.points.length > 1 ? ` at ${pointName(problem, point)}` : '';
  return ` at ${siteName(problem, { point, at })}`;
}

export function gaugeName(problem: Problem, gauge: Gauge): string {
  return measureName(problem, gauge) + placeOf(problem, gauge);
}

export function gaugeValue({ measure }: Gauge, value: number): string {
  if (measure === 'objective') return formatObjective(value);
  if (TRANSITIONS[measure]) return formatOfChord(value, 1);
  return withUnit(formatMeasure(POINT_MEASURES[measure], value), POINT_MEASURES[measure].unit);
}

function sizeOf(effect: Effect, before: number): string {
  const { measure, predicted } = effect;
  if (predicted === undefined || !Number.isFinite(before)) return '';
  const size = Math.abs(predicted);
  if (measure === 'objective' || isProportional(effect))
    return ` by about ${formatPercent(size / Math.abs(before), size < 0.02 * Math.abs(before) ? 1 : 0)}`;
  if (TRANSITIONS[measure]) return ` by about ${formatOfChord(size, 0)}`;
  return ` by about ${withUnit(formatNumber(size, 2), POINT_MEASURES[measure].unit)}`;
}

/** Such as "more rear loading (+0.15 % c)". */
export function changeName({ phrase }: Handle, design: Design, amount: number): string {
  return inWords([phrase(design, amount)]);
}

/** `befores` are the effects' present values, of which a predicted change of drag is a share. */
export function claimSentence(
  problem: Problem,
  change: string,
  effects: Effect[],
  befores: number[],
): string {
  const places = effects.map((effect) => placeOf(problem, effect));
  const clauses = effects.map((effect, place) => {
    const [name, isUp] = [measureName(problem, effect), effect.way === 'up'];
    const deed = TRANSITIONS[effect.measure]
      ? `move ${name} ${isUp ? 'aft' : 'forward'}`
      : `${isUp ? 'raise' : 'lower'} ${name}`;
    const where = places[place] !== '' && places[place] === places[place - 1] ? ' there' : places[place];
    return deed + where + sizeOf(effect, befores[place]);
  });
  return `${upperFirst(change)}: this should ${formatList(clauses)}.`;
}

/** Such as "Supported by #9 → #14". */
export function describeVerdict({ pair: [before, after], ruling }: ClaimTest): string {
  const designs = `#${before.index + 1} → #${after.index + 1}`;
  return `${ruling ? upperFirst(VERDICTS[ruling.verdict]) : 'Being tested'} (${designs})`;
}

/** A line for each effect, such as "CD at CL 0.3: 0.00712 → 0.00698 (-2.0 %)", and for anything else to know of the test. */
export function describeEvidence({ problem, claim, pair, ruling, blockedBy }: ClaimTest): string[] {
  const values = (ruling?.effects ?? []).flatMap(({ before, after, verdict }, place) => {
    const effect = claim.effects[place];
    if (before === null || after === null) return [];
    const share = isProportional(effect) ? ` (${formatChange((after - before) / Math.abs(before))})` : '';
    const remark = {
      supported: '',
      failed: '',
      refuted: ', the other way',
      unclear: `, ${VERDICTS.unclear}`,
    };
    return `${upperFirst(gaugeName(problem, effect))}: ${gaugeValue(effect, before)} → ${gaugeValue(effect, after)}${share}${remark[verdict]}`;
  });
  const reversal = `A limit bars this change (${blockedBy}), so #${pair[0].index + 1} has the opposite one.`;
  return [...values, ...(ruling?.cause ? [ruling.cause] : []), ...(blockedBy ? [reversal] : [])];
}
