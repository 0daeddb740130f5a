import { formatNumber, withUnit } from '../format.ts';
import { OBJECTIVES } from '../measures/objectives.ts';
import { countLabel } from '../problem/curvature-limits.ts';
import { describeAims, describeGiven, describeSides } from '../problem/describe-point.ts';
import type { Axis, DesignSpace } from '../problem/design.ts';
import { evaluatorOf } from '../problem/evaluators.ts';
import { FAMILIES } from '../problem/families.ts';
import { describeQuantity } from '../problem/family.ts';
import { statedCounts } from '../problem/geometric-limits.ts';
import { pointLimits, type StatedLimit, shapeLimits } from '../problem/limits.ts';
import { describeObjective, direction, isRelative } from '../problem/objective.ts';
import { isBand } from '../problem/operating-points.ts';
import type { Problem } from '../problem/schema.ts';
import { designSpace } from '../problem/space.ts';
import { isScored } from '../problem/terms.ts';

/** These say which way each effect pulls, never where the balance lies: that is the campaign's to find. */
const PHYSICS = [
  'Camber adds lift at a given angle, shifts the low-drag range to higher lift and makes CM more negative. It also asks more of the pressure recovery.',
  'The position of the camber sets where the section is loaded. Forward, it eases the flow around the nose; aft, it flattens the front of the pressure distribution and steepens the rear.',
  'Thickness costs form drag, but widens the low-drag range and softens the stall. A sharper nose makes a stronger suction peak away from its ideal angle.',
  'Drag can change abruptly when transition jumps forward. A lower Re brings larger separation bubbles; a lower Ncrit or a trip brings earlier transition.',
  'The parameters interact: the best value of one depends on the others, and each shape has its own best operating point.',
  'Rules of thumb from other Reynolds numbers can mislead. Rule out no part of a range without evidence, and trust results over expectations.',
];

const SCORE_EXPLAINED =
  "The score is a weighted mean over the points. A point's objective counts 1 at the baseline's value, less for a gain. A target counts 1 when it is met, and steeply more when it is missed.";
const BANDS_EXPLAINED =
  'Over a band, the objective and the results given are means, and a limit must hold all across it.';

/** What a language model is told about a problem before every task. */
export function domainContext(problem: Problem): string {
  const space = designSpace(problem);
  const { label, symbol } = describeObjective(problem);
  const goal = direction(problem) > 0 ? 'maximize' : 'minimize';
  const { guide } = OBJECTIVES[problem.objective];
  const relative = isRelative(problem)
    ? " Each CD is divided by the baseline's, so the baseline scores 1."
    : '';
  return [
    `Task: design a two-dimensional airfoil section. The objective is to ${goal} ${symbol} (${label}).${relative}`,
    isScored(problem) && SCORE_EXPLAINED,
    problem.points.some(({ alpha, cl }) => isBand(alpha ?? cl)) && BANDS_EXPLAINED,
    evaluatorOf(problem).explanation,
    describeShapes(problem, space),
    list('Design parameters', space.designerAxes.map(describeAxis)),
    list(
      'Operating points',
      problem.points.map((_, place) => describePoint(problem, place)),
    ),
    list('Limits that a design must meet to count', describeLimits(problem)),
    list('Guide to the physics', guide ? [guide, ...PHYSICS] : PHYSICS),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function list(title: string, items: string[]): string {
  return items.length === 0 ? '' : [`${title}:`, ...items.map((item) => `- ${item}`)].join('\n');
}

function describeShapes({ shape }: Problem, { baseline }: DesignSpace): string {
  return [
    FAMILIES[shape.family].explain(shape),
    baseline && `The baseline is ${baseline.name}.`,
    shape.flap && `A plain flap is hinged at ${percent(shape.flap.hinge)} % of the chord; down is positive.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function describeAxis({ name, label, unit, min, max }: Axis): string {
  return `${name}: ${label}, ${withUnit(`${formatNumber(min)} to ${formatNumber(max)}`, unit)}`;
}

function describePoint(problem: Problem, place: number): string {
  const { points } = problem;
  const point = points[place];
  const facts = [
    point.alpha !== undefined && `angle of attack ${describeQuantity(point.alpha)} degrees`,
    point.cl !== undefined && `CL ${describeQuantity(point.cl)}`,
    point.alphaOf !== undefined && `at ${describeGiven(point)}`,
    `${point.reScaling === 'fixed' ? 'Re' : 'Re sqrt(CL)'} ${point.re.toLocaleString('en-US')}`,
    `Mach ${point.mach}`,
    `Ncrit ${point.ncrit}`,
    point.tripTop < 1 && `upper surface tripped at ${percent(point.tripTop)} % of the chord`,
    point.tripBottom < 1 && `lower surface tripped at ${percent(point.tripBottom)} % of the chord`,
    point.flap !== undefined && `flap ${describeQuantity(point.flap)} degrees`,
    points.length > 1 && (point.weight > 0 ? `weight ${point.weight}` : 'outside the objective'),
    isScored(problem) && describeAims(problem, place),
  ];
  return `Point ${place + 1}${point.name ? ` (${point.name})` : ''}: ${facts.filter(Boolean).join(', ')}`;
}

function describeLimits(problem: Problem): string[] {
  const { constraints, shape } = problem;
  return [
    ...[...shapeLimits(constraints), ...pointLimits(problem)].map(describeLimit),
    ...statedCounts(constraints).map(({ name, side, most }) => `${countLabel(name, side)}: at most ${most}`),
    ...(constraints.buildable && FAMILIES[shape.family].freeForm
      ? ['Fair curvature, and a rear that keeps its depth and ends in a wedge with no hook']
      : []),
  ];
}

function describeLimit({ label, measure, limit }: StatedLimit): string {
  return `${label}: ${describeSides(limit, measure).replaceAll('% c', '% of the chord')}`;
}

function percent(fraction: number): string {
  return formatNumber(100 * fraction);
}
