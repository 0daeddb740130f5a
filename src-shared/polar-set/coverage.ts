import { extent, pairs } from 'd3-array';
import type { Column } from '../figure/table.ts';
import { isTrusted, type SolvedPoint } from '../flow.ts';
import { formatCount, formatFixed, formatReynolds } from '../format.ts';
import { isEmpty } from './files.ts';
import type { SolvedMember } from './solve.ts';

/** In degrees. Across less than this, a straight line is a fair guess. */
const WIDEST_STEP = 2;
/** A fall of lift that is a stall, and no mere kink. */
const STALL_DROP = 0.05;

type Span = [from: number, to: number];

/** How much of the lift curve a polar holds. Spans are null where it is empty. */
export interface Coverage {
  flap: number;
  re: number;
  points: number;
  alpha: Span | null;
  cl: Span | null;
  /** What a wing's analysis will miss, in words. */
  shortfalls: string[];
}

const degrees = (angle: number): string => `${Number(angle.toFixed(2))}°`;

/** Lift can climb again in deep stall, so the stall is the first true peak, and need not be the greatest. */
function peakOf(lifts: number[], start: number): number {
  let peak = start;
  for (let place = start; place < lifts.length; place++) {
    if (lifts[place] >= lifts[peak]) peak = place;
    else if (lifts[peak] > 0 && lifts[place] < lifts[peak] - STALL_DROP) break;
  }
  return peak;
}

/** `points` rise in angle. Only gaps between the least lift and the stall count, as a wing flies there. */
function shortfallsOf(points: SolvedPoint[], asked: number[]): string[] {
  const lifts = points.map(({ cl }) => cl);
  const least = Math.min(...lifts);
  const peak = peakOf(lifts, lifts.indexOf(least));
  const gaps = pairs(points.slice(lifts.indexOf(least), peak + 2).map(({ alpha }) => alpha))
    .filter(([from, to]) => to - from > WIDEST_STEP && asked.some((alpha) => alpha > from && alpha < to))
    .map(([from, to]) => `gap from ${degrees(from)} to ${degrees(to)}`);
  return [
    ...(least >= 0 ? ['no negative lift'] : []),
    ...gaps,
    ...(peak === points.length - 1 ? ['ends before the stall'] : []),
  ];
}

export function coverageOf(member: SolvedMember): Coverage {
  const points = member.points.filter(isTrusted);
  const span = (key: 'alpha' | 'cl'): Span | null =>
    isEmpty(member) ? null : (extent(points, (point) => point[key]) as Span);
  return {
    flap: member.flap,
    re: member.flow.re,
    points: points.length,
    alpha: span('alpha'),
    cl: span('cl'),
    shortfalls: isEmpty(member) ? ['empty, so not saved'] : shortfallsOf(points, member.alphas),
  };
}

export function describeCoverage(all: Coverage[]): string {
  const saved = all.filter(({ points }) => points > 0);
  const short = saved.filter(({ shortfalls }) => shortfalls.length > 0).length;
  const sections = new Set(all.map(({ flap }) => flap)).size;
  return [
    `Saved ${formatCount(saved.length, 'polar')} and ${formatCount(sections, 'section')}.`,
    saved.length < all.length && `${all.length - saved.length} came out empty.`,
    short > 0
      ? `${short} of those saved ${short === 1 ? 'lacks' : 'lack'} a part of the lift curve.`
      : `Each saved polar runs from negative lift past the stall, with no gap over ${WIDEST_STEP}° between.`,
  ]
    .filter(Boolean)
    .join(' ');
}

const spanText = (span: Span | null, decimals: number): string =>
  span?.map((end) => formatFixed(end, decimals)).join(' to ') ?? '–';

export const COVERAGE_COLUMNS: Column<Coverage>[] = [
  { title: 'Flap', cell: ({ flap }) => degrees(flap) },
  { title: 'Re', cell: ({ re }) => formatReynolds(re) },
  { title: 'Points', cell: ({ points }) => String(points) },
  { title: 'α (°)', cell: ({ alpha }) => spanText(alpha, 1) },
  { title: 'CL', cell: ({ cl }) => spanText(cl, 2) },
  { title: 'Falls short', words: true, cell: ({ shortfalls }) => shortfalls.join('; ') },
];
