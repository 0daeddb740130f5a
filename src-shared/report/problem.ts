import { formatCount, formatNumber, formatReynolds, withUnit } from '../format.ts';
import { describeAims, describeGiven, describeSides } from '../problem/describe-point.ts';
import { FAMILIES } from '../problem/families.ts';
import { pointLimits } from '../problem/limits.ts';
import { asShown } from '../problem/margin.ts';
import { describeObjective, direction } from '../problem/objective.ts';
import { pointName } from '../problem/operating-points.ts';
import type { OperatingPoint, Problem } from '../problem/schema.ts';
import { designSpace } from '../problem/space.ts';
import { isScored } from '../problem/terms.ts';
import { type Content, facts, html, table } from './markup.ts';

function flapOf({ flap = 0 }: OperatingPoint): string {
  return typeof flap === 'number' ? formatNumber(flap) : `${flap.min} to ${flap.max}`;
}

function transition({ tripTop, tripBottom }: OperatingPoint): string {
  return tripTop === 1 && tripBottom === 1 ? 'free' : `${tripTop} / ${tripBottom}`;
}

/** Margins carry their bounds whatever they are measured on, so any design will do. */
function limits(problem: Problem): string {
  const { geometricMargins, home } = designSpace(problem);
  return [
    ...asShown(geometricMargins(home)).map(
      ({ label, side, bound, exactly, unit }) =>
        `${label} ${exactly === undefined ? `at ${side === 'min' ? 'least' : 'most'} ` : ''}${withUnit(formatNumber(exactly ?? bound), unit)}`,
    ),
    ...pointLimits(problem).map(({ label, limit, measure }) => `${label} ${describeSides(limit, measure)}`),
  ].join('; ');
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
      { title: 'At', words: true, cell: describeGiven },
      {
        title: 'Re',
        cell: ({ re, reScaling }) => formatReynolds(re) + (reScaling === 'fixed' ? '' : ' / √CL'),
      },
      { title: 'Mach', cell: ({ mach }) => mach },
      { title: 'Ncrit', cell: ({ ncrit }) => ncrit },
      { title: 'Trips (x/c)', cell: transition },
      ...(shape.flap ? [{ title: 'Flap (°)', cell: flapOf }] : []),
      ...(isScored(problem)
        ? [
            {
              title: 'Aim',
              words: true,
              cell: (point: OperatingPoint) => describeAims(problem, points.indexOf(point)),
            },
          ]
        : []),
      { title: 'Weight', cell: ({ weight }) => weight },
    ]),
  ];
}
