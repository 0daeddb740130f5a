import { formatCount, formatNumber, formatReynolds, NO_VALUE, withUnit } from '../format.ts';
import type { Margin } from '../problem/design.ts';
import { FAMILIES } from '../problem/families.ts';
import { extentOf } from '../problem/fault.ts';
import { describeObjective, direction } from '../problem/objective.ts';
import { pointName } from '../problem/operating-points.ts';
import { pointBounds } from '../problem/point-bounds.ts';
import type { Band, OperatingPoint, Problem, Quantity } from '../problem/schema.ts';
import { designSpace } from '../problem/space.ts';
import { type Content, facts, html, table } from './markup.ts';

function quantity(value: Quantity | Band | undefined): string {
  if (value === undefined) return NO_VALUE;
  const { min, max } = extentOf(value);
  return typeof value === 'number' ? formatNumber(value) : `${min} to ${max}`;
}

function transition({ tripTop, tripBottom }: OperatingPoint): string {
  return tripTop === 1 && tripBottom === 1 ? 'free' : `${tripTop} / ${tripBottom}`;
}

export function describeBound({ side, bound, unit }: Pick<Margin, 'side' | 'bound' | 'unit'>): string {
  return `${side === 'min' ? '≥' : '≤'} ${withUnit(formatNumber(bound), unit)}`;
}

/** Margins carry their bounds whatever they are measured on, so any design will do. */
function limits(problem: Problem): string {
  const { geometricMargins, home } = designSpace(problem);
  return [...geometricMargins(home), ...pointBounds(problem, null).map(({ bound }) => bound)]
    .map((bound) => `${bound.label} ${describeBound(bound)}`)
    .join('; ');
}

export function describeBudget({ initial, iterations }: Problem['budget']): string {
  return `${formatCount(initial, 'start')}, then ${formatCount(iterations, 'design')}`;
}

/** What was asked for, as both reports state it. */
export function problemContent(problem: Problem, budget: string = describeBudget(problem.budget)): Content {
  const { description, shape, points } = problem;
  const { label, symbol } = describeObjective(problem);
  return [
    description && html`<p class="prose">${description}</p>`,
    facts({
      Objective: `${direction(problem) > 0 ? 'Maximize' : 'Minimize'} ${symbol} (${label})`,
      Shapes: FAMILIES[shape.family].summarize(shape, designSpace(problem)),
      Baseline: designSpace(problem).baseline?.name,
      Flap: shape.flap && `Hinged at x/c ${shape.flap.hinge}`,
      Limits: limits(problem),
      Budget: budget,
    }),
    table(points, [
      { title: 'Operating point', cell: (point) => pointName(problem, points.indexOf(point)) },
      { title: 'α (°)', cell: ({ alpha }) => quantity(alpha) },
      { title: 'CL', cell: ({ cl }) => quantity(cl) },
      {
        title: 'Re',
        cell: ({ re, reScaling }) => formatReynolds(re) + (reScaling === 'fixed' ? '' : ' / √CL'),
      },
      { title: 'Mach', cell: ({ mach }) => mach },
      { title: 'Ncrit', cell: ({ ncrit }) => ncrit },
      { title: 'Trips (x/c)', cell: transition },
      ...(shape.flap ? [{ title: 'Flap (°)', cell: ({ flap }: OperatingPoint) => quantity(flap ?? 0) }] : []),
      { title: 'Weight', cell: ({ weight }) => weight },
    ]),
  ];
}
