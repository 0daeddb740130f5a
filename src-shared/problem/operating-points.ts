import type { Condition } from '../flow.ts';
import { tidy } from '../formats/numbers.ts';
import { matchName } from '../formats/typed-values.ts';
import { POINT_MEASURES } from '../measures/point.ts';
import type { Axis, Design } from './design.ts';
import { variablesOf } from './family.ts';
import { snapperOf } from './grid.ts';
import { perProblem } from './per-problem.ts';
import type { Band, Problem, Quantity } from './schema.ts';
import { measuresAt } from './terms.ts';

const SETTINGS = [
  { field: 'alpha', label: 'Angle of attack', symbol: 'α', unit: '°' },
  { field: 'cl', label: 'Lift coefficient', symbol: 'CL', unit: '' },
  { field: 'flap', label: 'Flap angle', symbol: 'flap', unit: '°' },
] as const;
type Field = (typeof SETTINGS)[number]['field'];

/** The operating points' share of a design: whichever angles and lift coefficients are free. */
export interface OperatingPoints {
  variables: Axis[];
  byPoint: Axis[][];
  /** Flaps as near to undeflected as they may be, and the rest in the middle of their ranges. */
  neutral: Design;
  conditions(design: Design): Condition[];
  labels(design: Design): string[];
}

export function pointName(problem: Problem, index: number): string {
  return problem.points[index].name || `point ${index + 1}`;
}

/** As `pointName`, where it stands alone. */
export function pointTitle(problem: Problem, index: number): string {
  return problem.points[index].name || `Point ${index + 1}`;
}

export function isBand(stated: Quantity | Band | undefined): stated is Band {
  return typeof stated === 'object' && 'from' in stated;
}

/** The place of the point whose angle this one takes, or -1. */
export function leaderOf({ points }: Problem, index: number): number {
  const wanted = points[index].alphaOf;
  const names = points.map(({ name, alphaOf }) => (alphaOf === undefined && name) || '');
  const name = wanted && matchName(wanted, names);
  return name ? names.indexOf(name) : -1;
}

function following(leader: Condition, flow: Omit<Condition, 'given' | 'value'>): Condition {
  if (leader.given === 'alpha') return { ...leader, ...flow };
  return { given: 'alpha', value: 0, ...flow, alphaOf: leader };
}

function readsHingeMoment(problem: Problem, index: number): boolean {
  return measuresAt(problem, index).includes(POINT_MEASURES.hingeMoment);
}

function build(problem: Problem): OperatingPoints {
  const { points, shape } = problem;
  const several = points.length > 1;
  const names = points.map((_, index): Record<Field, string> => {
    const number = several ? index + 1 : '';
    return { alpha: `alpha${number}`, cl: `cl${number}`, flap: `flap${number}` };
  });
  const free = SETTINGS.flatMap(({ field, label, symbol, unit }) =>
    points.flatMap((point, index) => {
      const stated = point[field];
      const where = several ? `, ${pointName(problem, index)}` : '';
      const axes = variablesOf(isBand(stated) ? undefined : stated, {
        name: names[index][field],
        label: label + where,
        unit,
      });
      return axes.map((axis) => ({
        axis,
        field,
        index,
        symbol: several ? `${symbol}(${index + 1})` : symbol,
      }));
    }),
  );
  const settingOf = (design: Design, index: number, field: Field): number => {
    const quantity = points[index][field] ?? 0;
    if (isBand(quantity)) return tidy((quantity.from + quantity.to) / 2);
    return typeof quantity === 'number' ? quantity : design[names[index][field]];
  };
  const leaders = points.map((_, index) => leaderOf(problem, index));
  // A flap that stays neutral still has a hinge to take the moment about.
  const hinged = points.map((_, index) => readsHingeMoment(problem, index));
  const conditionOf = (design: Design, index: number): Condition => {
    const { alpha, cl, re, reScaling, mach, ncrit, tripTop, tripBottom } = points[index];
    const angle = settingOf(design, index, 'flap');
    const flap = shape.flap && (angle !== 0 || hinged[index]) ? { hinge: shape.flap.hinge, angle } : null;
    const flow = { re, reScaling, mach, ncrit, tripTop, tripBottom, flap };
    if (leaders[index] >= 0) return following(conditionOf(design, leaders[index]), flow);
    const [given, stated] = alpha === undefined ? (['cl', cl] as const) : (['alpha', alpha] as const);
    return {
      given,
      value: settingOf(design, index, given),
      ...flow,
      ...(isBand(stated) && { band: stated }),
    };
  };

  return {
    variables: free.map(({ axis }) => axis),
    byPoint: points.map((_, point) => free.filter(({ index }) => index === point).map(({ axis }) => axis)),
    neutral: Object.fromEntries(
      free.map(({ axis, field }) => [
        axis.name,
        snapperOf(axis)(field === 'flap' ? 0 : (axis.min + axis.max) / 2),
      ]),
    ),
    conditions: (design) => points.map((_, index) => conditionOf(design, index)),
    labels: (design) =>
      free.map(({ axis, symbol }) => `${symbol} ${Number(design[axis.name].toFixed(2))}${axis.unit}`),
  };
}

/** Far cheaper than the whole design space, which a fold does without. */
export const operatingPoints: (problem: Problem) => OperatingPoints = perProblem(build);

export function hasBands({ points }: Problem): boolean {
  return points.some(({ alpha, cl }) => isBand(alpha ?? cl));
}
