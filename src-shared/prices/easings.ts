import { tickStep } from 'd3-array';
import { clamp } from 'es-toolkit';
import type { Optimum } from '../campaign/forecast.ts';
import { lockedVariables, problemInForce } from '../campaign/lock.ts';
import type { CampaignState } from '../campaign/state.ts';
import { formatNumber, withUnit } from '../format.ts';
import { tidy } from '../formats/numbers.ts';
import { type Measure, measureInWords } from '../measures/measure.ts';
import { limitLines } from '../problem/brief-lines.ts';
import { countLabel } from '../problem/curvature-limits.ts';
import { FAMILIES } from '../problem/families.ts';
import { statedCounts } from '../problem/geometric-limits.ts';
import { intervalAt, LIMIT_SIDES, type LimitSide, OUTWARDS } from '../problem/limit-place.ts';
import { pointBounds } from '../problem/point-bounds.ts';
import type { Region } from '../problem/region.ts';
import type { Problem } from '../problem/schema.ts';
import { designSpace } from '../problem/space.ts';
import { withLimit } from '../problem/with-limit.ts';
import type { Price } from './price.ts';

/** The job with one limit eased. */
export interface Easing {
  about: Omit<Price, 'gain'>;
  problem: Problem;
  /** The locked variables. */
  within: Region;
  /** False where the optimum keeps so far from the limit that easing it can change nothing. */
  mayBind(optimum: Optimum): boolean;
}

/** A step is about these shares of a measure's least scale or of the bound, and never takes a size near zero. */
const STEP = { ofScale: 1 / 8, ofBound: 0.02, notches: 2, mostOfSize: 1 / 6, ofSpan: 0.05 };

/** The nearest of 1, 2, 5, 10 and so on. */
function rounded(size: number): number {
  return tickStep(0, size, 1);
}

/** A change of a bound that a designer would weigh, as a file writes it. */
export function stepOf(measure: Measure & { notch?: number }, bound: number): number {
  const { factor = 1, leastScale, notch, range } = measure;
  const size = factor * Math.abs(bound);
  const usual = notch ? STEP.notches * notch : Math.max(STEP.ofScale * leastScale, STEP.ofBound * size);
  const most = notch && range.min === 0 && size > 0 ? STEP.mostOfSize * size : usual;
  return tidy(rounded(Math.min(usual, most)) / factor);
}

function stepInWords(amount: string, side: LimitSide, isThickness: boolean): string {
  const words = isThickness ? { min: 'thinner', max: 'thicker' } : { min: 'lower', max: 'higher' };
  return `${amount} ${words[side]}`;
}

/** How far an optimum lies inside one side of a limit, in the measure's unit. */
function roomIn(state: CampaignState, label: string, side: LimitSide, optimum: Optimum): number {
  const problem = problemInForce(state);
  const isIt = (limit: { label: string; side: LimitSide }): boolean =>
    limit.label === label && limit.side === side;
  const bounds = pointBounds(problem, state.baseline?.points ?? null).map(({ bound }) => bound);
  const place = bounds.findIndex(isIt);
  if (place >= 0) return optimum.slacks[place] * bounds[place].scale;
  const margin = designSpace(problem).geometricMargins(optimum.design).find(isIt);
  return margin ? Math.abs(margin.value - margin.bound) : 0;
}

function ofMeasures(state: CampaignState, steps: number): Easing[] {
  const problem = problemInForce(state);
  const baseline = state.baseline?.points ?? null;
  return limitLines(problem).flatMap((line) => {
    const { place, label, measure } = line;
    const [inForce, stated] = [problem, state.problem].map((each) => intervalAt(each, place, baseline));
    return LIMIT_SIDES.flatMap((side): Easing[] => {
      const from = inForce[side];
      if (from === undefined || Number.isNaN(from)) return [];
      const wanted = from + OUTWARDS[side] * steps * stepOf(measure, from);
      const to = tidy(clamp(wanted, measure.range.min, measure.range.max));
      if (to === from) return [];
      const size = Math.abs(to - from);
      const step = stepInWords(measureInWords(measure, size), side, /^thickness(At)?$/.test(place.measure));
      return [
        {
          about: { ...place, label, locked: from !== stated[side], from, to, step },
          problem: withLimit(problem, { ...place, ...inForce, [side]: to }),
          within: lockedVariables(state),
          mayBind: (optimum) => roomIn(state, label, side, optimum) < (measure.factor ?? 1) * size,
        },
      ];
    });
  });
}

function ofLockedVariables(state: CampaignState, steps: number): Easing[] {
  const [problem, lock] = [problemInForce(state), lockedVariables(state)];
  return designSpace(problem).variables.flatMap((axis) => {
    const { name, label, unit, min, max } = axis;
    const usual = axis.step ?? rounded(STEP.ofSpan * (max - min));
    return (lock[name] ? LIMIT_SIDES : []).flatMap((side): Easing[] => {
      const from = lock[name][side];
      const to = tidy(clamp(from + OUTWARDS[side] * steps * usual, min, max));
      if (OUTWARDS[side] * (to - from) <= 0) return [];
      const step = stepInWords(withUnit(formatNumber(Math.abs(to - from)), unit), side, false);
      const only = lock[name].only?.concat(to);
      return [
        {
          about: { measure: name, label, locked: true, from, to, step },
          problem,
          within: { ...lock, [name]: { ...lock[name], only, [side]: to } },
          mayBind: ({ design }) => Math.abs(design[name] - from) < steps * usual,
        },
      ];
    });
  });
}

/** One more of each stated count, and no defaults at all. */
function ofFairness(state: CampaignState): Easing[] {
  const problem = problemInForce(state);
  const { constraints, shape } = problem;
  const eased = (change: Partial<Problem['constraints']>): Pick<Easing, 'problem' | 'within'> => ({
    problem: { ...problem, constraints: { ...constraints, ...change } },
    within: lockedVariables(state),
  });
  const counts = statedCounts(constraints).map(({ name, side, most }): Easing => {
    const label = countLabel(name, side);
    return {
      about: { measure: name, label, locked: false, from: most, to: most + 1, step: 'one more' },
      ...eased({ [name]: { ...constraints[name], [side]: most + 1 } }),
      mayBind: (optimum) => roomIn(state, label, 'max', optimum) < 1,
    };
  });
  if (!constraints.buildable || !FAMILIES[shape.family].freeForm) return counts;
  const about = { measure: 'buildable', label: 'Buildability defaults', step: 'dropping them' };
  return [
    ...counts,
    {
      about: { ...about, locked: false, from: null, to: null },
      ...eased({ buildable: false }),
      mayBind: () => true,
    },
  ];
}

/** Each side of each limit in force, eased by so many steps. The order does not depend on how many. */
export function easingsOf(state: CampaignState, steps = 1): Easing[] {
  return [...ofMeasures(state, steps), ...ofLockedVariables(state, steps), ...ofFairness(state)];
}
