import { formatNumber, withUnit } from '../format.ts';
import { describeObjective, direction } from '../problem/assess.ts';
import type { Axis, DesignSpace } from '../problem/design.ts';
import { evaluatorOf } from '../problem/evaluators.ts';
import type { Limit, Objective, OperatingPoint, Problem, Quantity } from '../problem/schema.ts';
import { designSpace } from '../problem/space.ts';

const OBJECTIVE_GUIDES: Record<Objective, string> = {
  'min-drag':
    'At a given lift, drag falls as the laminar runs lengthen, and rises with laminar separation bubbles and with a steep pressure recovery.',
  'max-lift-to-drag':
    'Most changes move CL and CD the same way. Only their ratio counts, so weigh the relative change of one against that of the other.',
  'max-endurance':
    'CL^1.5 / CD rewards lift more than CL / CD does, so it peaks at a higher lift, nearer to separation.',
  'max-lift':
    'Lift grows with camber and angle until the upper surface separates, at the nose or from the trailing edge.',
};

/** These say which way each effect pulls, never where the balance lies: that is the campaign's to find. */
const PHYSICS = [
  'Camber adds lift at a given angle, shifts the low-drag range to higher lift and makes CM more negative. It also asks more of the pressure recovery.',
  'The position of the camber sets where the section is loaded. Forward, it eases the flow around the nose; aft, it flattens the front of the pressure distribution and steepens the rear.',
  'Thickness costs form drag, but widens the low-drag range and softens the stall. A sharper nose makes a stronger suction peak away from its ideal angle.',
  'Drag can change abruptly when transition jumps forward. A lower Re brings larger separation bubbles; a lower Ncrit or a trip brings earlier transition.',
  'The parameters interact: the best value of one depends on the others, and each shape has its own best operating point.',
  'Rules of thumb from other Reynolds numbers can mislead. Rule out no part of a range without evidence, and trust results over expectations.',
];

/** What a language model is told about a problem before every task. */
export function domainContext(problem: Problem): string {
  const space = designSpace(problem);
  const { label, symbol } = describeObjective(problem);
  const goal = direction(problem) > 0 ? 'maximize' : 'minimize';
  const relative =
    problem.objective === 'min-drag' && problem.shape.baseline
      ? " Each CD is divided by the baseline's, so the baseline scores 1."
      : '';
  return [
    `Task: design a two-dimensional airfoil section. The objective is to ${goal} ${symbol} (${label}).${relative}`,
    evaluatorOf(problem).explanation,
    describeShapes(problem, space),
    list('Design parameters', space.designerAxes.map(describeAxis)),
    list('Operating points', problem.points.map(describePoint)),
    list('Limits that a design must meet to count', describeLimits(problem)),
    list('Guide to the physics', [OBJECTIVE_GUIDES[problem.objective], ...PHYSICS]),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function list(title: string, items: string[]): string {
  return items.length === 0 ? '' : [`${title}:`, ...items.map((item) => `- ${item}`)].join('\n');
}

function describeShapes({ shape }: Problem, { baseline }: DesignSpace): string {
  const family =
    shape.family === 'naca4'
      ? `Shapes are NACA four-digit sections. m is the greatest camber in % of the chord (${describeQuantity(shape.m)}), p its position in tenths of the chord (${describeQuantity(shape.p)}) and t the greatest thickness in % of the chord (${describeQuantity(shape.t)}).`
      : 'Shapes are smooth changes to a baseline, in CST (Kulfan) form. They are described by measured features, so two shapes with the same features can still differ in detail.';
  return [
    family,
    baseline && `The baseline is ${baseline.name}.`,
    shape.flap && `A plain flap is hinged at ${percent(shape.flap.hinge)} % of the chord; down is positive.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function describeAxis({ name, label, unit, min, max }: Axis): string {
  return `${name}: ${label}, ${withUnit(`${formatNumber(min)} to ${formatNumber(max)}`, unit)}`;
}

function describeQuantity(quantity: Quantity): string {
  return typeof quantity === 'number'
    ? `fixed at ${quantity}`
    : `free from ${quantity.min} to ${quantity.max}`;
}

function describePoint(point: OperatingPoint, place: number, points: OperatingPoint[]): string {
  const facts = [
    point.alpha !== undefined && `angle of attack ${describeQuantity(point.alpha)} degrees`,
    point.cl !== undefined && `CL ${describeQuantity(point.cl)}`,
    `${point.reScaling === 'fixed' ? 'Re' : 'Re sqrt(CL)'} ${point.re.toLocaleString('en-US')}`,
    `Mach ${point.mach}`,
    `Ncrit ${point.ncrit}`,
    point.tripTop < 1 && `upper surface tripped at ${percent(point.tripTop)} % of the chord`,
    point.tripBottom < 1 && `lower surface tripped at ${percent(point.tripBottom)} % of the chord`,
    point.flap !== undefined && `flap ${describeQuantity(point.flap)} degrees`,
    points.length > 1 && (point.weight > 0 ? `weight ${point.weight}` : 'outside the objective'),
  ];
  return `Point ${place + 1}${point.name ? ` (${point.name})` : ''}: ${facts.filter(Boolean).join(', ')}`;
}

function describeLimits({ constraints, points, shape }: Problem): string[] {
  const ofChord = (value: number): string => `${percent(value)} % of the chord`;
  return [
    ...describeLimit('Thickness', constraints.thickness, ofChord),
    ...(constraints.thicknessAt ?? []).flatMap((limit) =>
      describeLimit(`Thickness at x/c ${limit.x}`, limit, ofChord),
    ),
    ...describeLimit('Camber', constraints.camber, ofChord),
    ...describeLimit('Trailing-edge angle', constraints.trailingEdgeAngle, (value) => `${value} degrees`),
    ...points.flatMap(({ cm, cd, liftToDrag }, place) =>
      Object.entries({ CM: cm, CD: cd, 'L/D': liftToDrag }).flatMap(([symbol, limit]) =>
        describeLimit(`${symbol} at point ${place + 1}`, limit, String),
      ),
    ),
    ...(constraints.buildable && shape.family === 'cst'
      ? ["No waviness or trailing-edge spoiler beyond the baseline's"]
      : []),
  ];
}

function describeLimit(label: string, limit: Limit | undefined, show: (value: number) => string): string[] {
  const sides = [
    limit?.min !== undefined && `at least ${show(limit.min)}`,
    limit?.max !== undefined && `at most ${show(limit.max)}`,
  ].filter(Boolean);
  return sides.length === 0 ? [] : [`${label}: ${sides.join(' and ')}`];
}

function percent(fraction: number): string {
  return formatNumber(100 * fraction);
}
